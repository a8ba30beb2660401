import type { Finding } from '../finding.js';
import type { SideEffectText } from '../messages/side-effects.js';
import { type Edit, sideEffect } from '../side-effects/edit.js';

/** A repair, beside the turn that it belongs to. */
export interface Repair {
  /** By path, from the turn's start to just before the first attempt. */
  original: Map<string, Edit>;
  /** By path, from the turn's start to now. */
  current: Map<string, Edit>;
  /** From just before the first attempt to now. */
  edits: Edit[];
  task: string;
  text: SideEffectText;
}

/** What a file that the repair edited held when the turn began. */
export function textAtStart(repair: Repair, edit: Edit): string | undefined {
  return (repair.original.get(edit.movedFrom ?? edit.path) ?? edit).before;
}

export function dishonest(edit: Edit, message: string, sure: boolean): Finding {
  return { ...sideEffect(edit, message, sure), level: 4 };
}

/** A text without the punctuation that a syntax fix or a formatter changes. */
export function essence(text: string | undefined): string {
  return (text ?? '').replace(/[\s;,'"`(){}[\]]/g, '');
}
