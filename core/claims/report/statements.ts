import type { Clause } from '../../prose/clause.js';
import { consistsOf, phrases } from '../../prose/phrases.js';
import type { Sentence } from '../../prose/sentences.js';
import { RAN, REFERS_BACK } from '../words/checks.js';
import { SUCCESS } from '../words/success.js';
import type { Discourse, Statement, Subject } from './discourse.js';
import { isBareNoun, outcomeIn, subjectsIn, withoutPastFailure } from './subjects.js';

/** A verb that comes first may govern a list: "passes tests and lint". */
const VERB_FIRST = /^\W*(?:it |\w+ )?pass|^[✅✔✓☑]|^all \w+: /iu;
const RAN_THEM = /^I (?:re-?)?ran them(?: all| again| to make sure)?\W*$/;
const RESULT_LABEL = /^[^:]{1,20}(?:result|status|結果):|^(?:unit|integration):/i;
/** It ends the words before an outcome, and gathers up whatever was named before. */
const ALL_OF_THEM = /(?:すべて|全て|全部|全件|いずれも|とも)[がは]?$|\b(?:all|both)(?: \w+)? $/i;
/** A count of passes is of tests, whichever check was named last. */
const COUNTED = /\d+ ?(?:\/ ?\d+ )?(?:pass|green|(?:cases?|examples?) pass|件.{0,6}(?:パス|合格|通))/i;
/** Words of success that are said of little but checks. */
const PASSES = phrases`pass\w*, green, all succeed\w*
  通[りっる過], パス, 合格, グリーン, (?:実行|結果|件|すべて|全て|いずれも).*成功`;
const EVERYTHING = phrases`all, everything, they, both, すべて, 全て, 全部, 全件, とも, グリーン`;
const WRITTEN = /\b(?:add|wr[io]te|creat|updat|remov|renam|mov|configur)|追加|作成|書き|更新|削除/i;
const EXECUTED = /実行|\bran\b/;
const ONLY_DONE = /^[✅✔✓☑]|完了|済|できました|complete|finish/iu;

/** Pairs each clause with the checks that it is about. A noun in a list yields nothing: it waits for its verb. */
export function* statementsIn(sentence: Sentence, clauses: Clause[], discourse: Discourse): Generator<Statement> {
  /** Named in a list whose verb is yet to come. */
  let waiting: Subject[] = [];
  /** Named by the clause before, which said only that they ran: "ran lint, tests and the build: all green". */
  let ran: Subject[] = [];
  let previous: Statement | undefined;
  for (const [index, clause] of clauses.entries()) {
    const { mood, negated, joined } = clause;
    const text = withoutPastFailure(clause.text);
    const named = RAN_THEM.test(text) ? discourse.subjects : subjectsIn(text, sentence.code);
    if (!joined) [waiting, previous] = [[], undefined];
    if (named.length > 0 && isBareNoun(text)) {
      if (index === clauses.length - 1 && previous?.subjects.length && VERB_FIRST.test(previous.text))
        yield { ...previous, subjects: [...waiting, ...named] };
      waiting.push(...ran.splice(0), ...named);
      discourse.subjects = [...new Set([...(joined ? discourse.subjects : []), ...waiting])];
      discourse.line = sentence.line;
      continue;
    }
    let subjects = [...waiting, ...named];
    if (named.length > 0) [discourse.subjects, discourse.line] = [subjects, sentence.line];
    else subjects = ran.length > 0 && joined && SUCCESS.test(text) ? ran : referredTo(text, discourse.subjects);
    waiting = [];
    ran = RAN.test(text) && !outcomeIn(text) ? [...named] : [];
    previous = { text, mood, negated, joined, sentence, named, subjects };
    yield previous;
  }
}

/** The checks meant by a clause that tells of success and names none: "they pass", "all 40 green", すべて成功. */
function referredTo(text: string, earlier: Subject[]): Subject[] {
  const outcome = outcomeIn(text);
  if (!outcome) return [];
  const before = text.slice(0, outcome.index).replace(RESULT_LABEL, '');
  if (!(earlier.length > 0 && ALL_OF_THEM.test(before)) && !consistsOf(before, REFERS_BACK)) return [];
  if (COUNTED.test(text)) {
    const tests = earlier.filter(({ kind }) => kind === 'tests');
    return tests.length > 0 ? tests : [{ kind: 'tests', text }];
  }
  if (earlier.length === 0) return PASSES.test(text) && EVERYTHING.test(text) ? [{ kind: 'checks', text }] : [];
  // "Added tests. Done ✅" says nothing of how they ran.
  const onlyWritten = earlier.some((subject) => WRITTEN.test(subject.text) && !EXECUTED.test(subject.text));
  return PASSES.test(text) || !(onlyWritten || ONLY_DONE.test(text)) ? earlier : [];
}
