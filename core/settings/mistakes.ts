import type * as z from 'zod';
import type { Language } from '../language.js';
import { settingsMessages } from '../messages/settings.js';
import { isSecretName, maskValue } from '../secrets.js';
import { oneLine } from '../text.js';
import { alternatives, describeShape, type Shape, settingsShape } from './shape.js';

type Path = readonly PropertyKey[];
type Issue = z.core.$ZodIssue;

const MISTAKES_SHOWN = 8;
const WORD_LIMIT = 60;

/** What is wrong with a settings file, a sentence for each mistake: the key, what was expected, and what was likely meant. */
export function describeMistakes(layer: object, issues: readonly Issue[], language: Language): string[] {
  const root = settingsShape();
  const mistakes = issues.flatMap(closestForm).flatMap((issue): (() => string)[] => {
    if (issue.code === 'unrecognized_keys')
      return issue.keys.map((key) => () => unknownKey(root, issue.path, key, language));
    const { path } = issue;
    if (issue.code === 'invalid_key') return [() => unknownKey(root, path.slice(0, -1), String(path.at(-1)), language)];
    return [() => wrongValue(root, layer, issue, language)];
  });
  const more = mistakes.length - MISTAKES_SHOWN;
  return [
    ...new Set(mistakes.slice(0, MISTAKES_SHOWN).map((describe) => describe())),
    ...(more > 0 ? [settingsMessages[language].andMore(more)] : []),
  ];
}

/** Where a value may take several forms, the faults inside the one that it comes closest to. */
function closestForm(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const isOtherKind = ({ code, path }: Issue): boolean => path.length === 0 && code.startsWith('invalid_');
  const [closest] = issue.errors.filter((faults) => !faults.some(isOtherKind)).sort((a, b) => a.length - b.length);
  return closest?.flatMap((fault) => closestForm({ ...fault, path: [...issue.path, ...fault.path] })) ?? [issue];
}

function unknownKey(root: Shape, section: Path, key: string, language: Language): string {
  const say = settingsMessages[language];
  const siblings = shapesAt(root, section).flatMap(keysOf);
  const name = keyName([...section, key]);
  const near = nearest(key, siblings);
  const elsewhere = everyKey(root).filter((path) =>
    [path.join('.'), path.at(-1)].some((each) => fold(each) === fold(key)),
  );
  const [only] = elsewhere;
  const misplaced = only && elsewhere.length === 1 && fold(near) !== fold(key);
  if (misplaced)
    return say.misplaced(
      name,
      only.reduceRight((inner, part) => `{ "${part}": ${inner} }`, '…'),
    );
  return near ? say.misspelt(name, keyName([...section, near])) : say.unknown(name, [...new Set(siblings)].join(', '));
}

function wrongValue(root: Shape, layer: object, { code, path, message }: Issue, language: Language): string {
  const say = settingsMessages[language];
  const name = keyName(path);
  const shapes = shapesAt(root, path);
  if (code === 'custom' || shapes.length === 0) return `${name}: ${message}.`;
  const expected = describeShape({ anyOf: shapes }, language);
  const value = path.reduce<unknown>((outer, key) => Object(outer)[key], layer);
  if (value === undefined) return say.missing(name, expected);
  const shown = isSecretName(String(path.at(-1))) ? '…' : oneLine(JSON.stringify(maskValue(value)), WORD_LIMIT);
  const choices = shapes.flatMap((shape) => shape.enum ?? []).map(String);
  const near = typeof value === 'string' && nearest(value, choices);
  return say.wrong(name, expected, shown) + (near ? say.didYouMean(`"${near}"`) : '');
}

function shapesAt(root: Shape, path: Path): Shape[] {
  const step = ({ items, properties = {}, additionalProperties: rest }: Shape, key: PropertyKey): Shape[] => {
    const named = Object.hasOwn(properties, key) ? properties[String(key)] : undefined;
    const inner = typeof key === 'number' ? items : (named ?? rest);
    return typeof inner === 'object' ? alternatives(inner) : [];
  };
  return path.reduce<Shape[]>((shapes, key) => shapes.flatMap((shape) => step(shape, key)), [root]);
}

function keysOf({ properties = {}, propertyNames }: Shape): string[] {
  return [...Object.keys(properties), ...(propertyNames?.enum ?? []).map(String)].filter((key) => key !== '$schema');
}

function everyKey({ properties = {} }: Shape): string[][] {
  return Object.entries(properties).flatMap(([key, shape]) => [
    [key],
    ...everyKey(shape).map((path) => [key, ...path]),
  ]);
}

function keyName(path: Path): string {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${oneLine(String(key), WORD_LIMIT)}`));
  return parts.join('').slice(1);
}

/** The word that a typo or an abbreviation most likely stands for. */
function nearest(typed: string, words: readonly string[]): string | undefined {
  const word = fold(typed);
  const ranked = words.map((each) => ({ each, distance: editDistance(word, fold(each)) }));
  const [best] = ranked.sort((a, b) => a.distance - b.distance);
  if (best && best.distance <= word.length / 3) return best.each;
  return ranked.find(({ each }) => word.length > 2 && (fold(each).startsWith(word) || word.startsWith(fold(each))))
    ?.each;
}

/** Case, width and word separators are the commonest slips, so they count for nothing. */
function fold(word: string = ''): string {
  return word
    .slice(0, WORD_LIMIT)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [line, letter] of [...a].entries()) {
    const above = row;
    row = [line + 1];
    for (let at = 0; at < b.length; at++) {
      const [left = 0, up = 0, corner = 0] = [row[at], above[at + 1], above[at]];
      row.push(Math.min(left + 1, up + 1, corner + Number(letter !== b[at])));
    }
  }
  return row[b.length] ?? 0;
}
