import { z } from 'zod';
import * as library from '../../client/index.js';
import { buildProgram } from '../../client/program.js';
import { settingsSchema } from '../../core/settings/schema.js';

/** What programs and settings files are written against, a line for each name, so that a loss is a missing line. */
export function publicSurface() {
  const schema = z.toJSONSchema(settingsSchema, { io: 'input', unrepresentable: 'any' });
  const lines = [
    ...Object.keys(library).map((name) => `export ${name}`),
    ...commandLines(buildProgram(), 'jarvis'),
    ...settingLines(schema, 'setting '),
  ];
  return [...new Set(lines)].sort();
}

function commandLines(command, name) {
  const withChoices = (line, choices = []) => [line, ...choices.map((choice) => `${line} = ${choice}`)];
  const shown = command.createHelp().visibleCommands(command);
  return [
    name,
    ...command.registeredArguments.flatMap(({ argChoices }, at) =>
      withChoices(`${name} argument ${at + 1}`, argChoices),
    ),
    ...command.options.flatMap(({ short, long, required, optional, argChoices }) =>
      [short, long]
        .filter(Boolean)
        .flatMap((flag) => withChoices(`${name} ${flag}${required || optional ? ' VALUE' : ''}`, argChoices)),
    ),
    ...shown.flatMap((each) => (command.commands.includes(each) ? commandLines(each, `${name} ${each.name()}`) : [])),
  ];
}

function settingLines(schema, path) {
  if (typeof schema !== 'object') return [];
  const below = (name) => (path.endsWith(' ') ? path + name : `${path}.${name}`);
  return [
    ...[schema.type ?? []].flat().map((type) => `${path}: ${type}`),
    ...(schema.enum ?? []).map((value) => `${path} = ${value}`),
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((each) => settingLines(each, path)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => settingLines(each, below(name))),
    ...settingLines(schema.items, `${path}[]`),
    ...settingLines(schema.additionalProperties, below('*')),
  ];
}
