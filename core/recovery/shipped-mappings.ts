import type { Mapping } from '../settings/recovery.js';

const CALENDAR = { account: '$input.account?', calendarId: '$input.calendarId' };
/** These tools mail every guest unless told not to. Telling people is the correction's job, and needs a person. */
const QUIETLY = { sendUpdates: 'none' };
const EVENT_VALUES = {
  id: 'eventId',
  fields: {
    start: 'start.dateTime|start.date',
    end: 'end.dateTime|end.date',
    summary: 'summary',
    description: 'description',
    location: 'location',
    colorId: 'colorId',
  },
  ignore: ['timeZone', 'checkConflicts', 'calendarsToCheck', 'sendUpdates'],
};
const ANY_CALENDAR = { ...CALENDAR, calendarId: '$input.calendarId?' };
const DRIVE_CREATORS = ['createTextFile', 'createFolder', 'createGoogleDoc', 'createGoogleSheet', 'createGoogleSlides'];

/** Grouped by the server whose tool schemas they follow. docs/undo.md names the versions. */
export const SHIPPED_MAPPINGS: readonly Mapping[] = [
  // @cocal/google-calendar-mcp
  { tool: 'create-event', reverse: 'delete-event', args: { ...CALENDAR, eventId: '$result.event.id', ...QUIETLY } },
  {
    tool: 'update-event',
    reverse: 'update-event',
    args: { ...CALENDAR, eventId: '$input.eventId', ...QUIETLY },
    prior: EVENT_VALUES,
  },
  // The same tools where a server or a client spells them with underscores.
  { tool: 'create_event', reverse: 'delete_event', args: { ...ANY_CALENDAR, eventId: '$result.event.id|$result.id' } },
  {
    tool: 'update_event',
    reverse: 'update_event',
    args: { ...ANY_CALENDAR, eventId: '$input.eventId', sendUpdates: '$input.sendUpdates?' },
    prior: EVENT_VALUES,
  },
  // @piotr-agier/google-drive-mcp, whose `deleteItem` moves to the trash.
  ...DRIVE_CREATORS.map((tool) => ({ tool, reverse: 'deleteItem', args: { itemId: '$line.ID:' } })),
  { tool: 'copyFile', reverse: 'deleteItem', args: { itemId: '$line.New file ID:' } },
  {
    tool: 'createCalendarEvent',
    reverse: 'deleteCalendarEvent',
    args: { calendarId: '$input.calendarId?', eventId: '$line.Event ID:' },
  },
  // @shinzolabs/gmail-mcp
  { tool: 'create_draft', reverse: 'delete_draft', args: { id: '$result.id' } },
];
