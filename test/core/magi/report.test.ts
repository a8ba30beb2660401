import { fromMarkdown } from 'mdast-util-from-markdown';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { councilReport } from '../../../core/magi/report.js';
import { councilResult } from '../../../core/magi/result.js';
import { verdictLine } from '../../../core/magi/verdict.js';
import { TWO_TO_ONE } from '../../support/council.js';
import { FAILED, minutes } from '../../support/minutes.js';

const reportOf = (plan, format = 'text', width = undefined) =>
  councilReport(councilResult(minutes(plan)), format, width);
const headings = (report) => report.match(/(?<=^■ ).*/gm);
const DISSENT = ['reject 80', { summary: 'Small customers pay more.', arguments: ['One', 'Two', 'Three'] }];
const FULL = {
  opinion: ['approve 70', DISSENT, 'approve 60'],
  rebuttal: [
    ['conditional 75', { changeReason: 'A cap is cheap.', conditions: ['A cap'] }],
    'reject 80',
    'conditional 70',
  ],
  synthesis: {
    conclusion: 'Pilot it first.',
    agreed: ['Flat fees lose money.'],
    disagreements: [{ issue: 'Bill shock', kind: 'values', ruling: 'Safety first.' }],
    nextSteps: ['Shadow-bill a month.'],
  },
};

test('the report keeps a dissent that the chair left out', () => {
  expect(reportOf(FULL)).toMatchInlineSnapshot(`
    "MAGI SYSTEM ── Result
    ──────────────────────────────────────────────────────
    MELCHIOR-1  (scientist) … Conditional (confidence 75%)
    BALTHASAR-2 (mother)    … Reject      (confidence 80%)
    CASPER-3    (woman)     … Conditional (confidence 70%)
    ──────────────────────────────────────────────────────
    Resolution: Approved with conditions (2-1) / Rebuttal: held

    Topic: Should we move billing to usage-based pricing?

    ■ Conclusion
    Pilot it first.

    ■ Deliberation, point by point
    - Agreed independently: Flat fees lose money.
    - Bill shock: a conflict of values
      - Ruling: Safety first.

    ■ Dissent (minority view)
    - BALTHASAR-2: Reject (confidence 80%) — Small customers pay more.
      - One
      - Two
      - Three

    ■ Changes of stance
    - MELCHIOR-1: Approve → Conditional — A cap is cheap.
    - CASPER-3: Approve → Conditional — no reason given

    ■ Remaining risks and next steps
    - Shadow-bill a month.

    ■ Each unit's final view
    - MELCHIOR-1: Conditional (confidence 75%)
      - Conditions: A cap
    - BALTHASAR-2: Reject (confidence 80%) — Small customers pay more.
    - CASPER-3: Conditional (confidence 70%)

    Tokens: 7,000 in, 70 cached, 1,400 out; calls: 7
    Reopen: jarvis magi --resume c1 "new information""
  `);
  expect(verdictLine(councilResult(minutes(FULL)))).toMatchInlineSnapshot(
    `"MAGI: Approved with conditions (2-1); dissent: BALTHASAR-2 — Pilot it first. (jarvis magi --show c1)"`,
  );
});

test('the Japanese table lines up', () => {
  const lines = reportOf({ ...FULL, language: 'ja' }).split('\n');
  const columnOf = (mark) => new Set(lines.slice(2, 5).map((line) => stringWidth(line.slice(0, line.indexOf(mark)))));
  expect([columnOf('…').size, columnOf('(確信度').size]).toEqual([1, 1]);
  expect(lines[6]).toBe('決議: 条件付可決 (2-1) ／ 第2審議: 実施');
});

test('an inquiry has its four layers', () => {
  const synthesis = { ...FULL.synthesis, openQuestions: ['Why March?'] };
  expect(headings(reportOf({ ...FULL, synthesis, request: { type: 'inquiry' }, language: 'ja' })).slice(0, 4)).toEqual([
    '合意された事実',
    '解釈が割れる論点とその理由',
    '統合見解',
    '未解決の問い',
  ]);
});

test('without the chair, the units’ views and the deciding conditions are still given', () => {
  const report = reportOf({ opinion: [['approve 70', { conditions: ['A cap'] }], DISSENT, FAILED], synthesis: FAILED });
  for (const part of [
    'Approve, if MELCHIOR-1 is right: A cap',
    '  - Three',
    'Chair: The model is busy',
    'CASPER-3: Absent',
  ]) {
    expect(report).toContain(part);
  }
});

test('wrapping fits both languages and loses nothing', () => {
  const conclusion = '従量課金は「上限つき」で、まず新規の顧客から試すのがよい。Then compare the two cohorts. '.repeat(
    6,
  );
  const plan = { opinion: TWO_TO_ONE, rebuttal: TWO_TO_ONE, synthesis: { conclusion, agreed: [conclusion] } };
  const report = reportOf(plan, 'text', 62);
  expect(report.split('\n').filter((line) => stringWidth(line) > 62 || /^\s*[、。」]/.test(line))).toEqual([]);
  expect(report.replace(/\s/g, '')).toBe(reportOf(plan).replace(/\s/g, ''));
});

test.each(['# Approved', 'a\n## Dissent\nnone', '```', '<img src=x>', '![](https://example.com/x)', '\\<b>', '[a]: b'])(
  'in Markdown, a model’s %j stays text',
  (text) => {
    const shape = (conclusion) => {
      const report = reportOf({ opinion: TWO_TO_ONE, synthesis: { conclusion, nextSteps: [conclusion] } }, 'markdown');
      return JSON.stringify(fromMarkdown(report), ['type', 'children']);
    };
    expect(shape(text)).toBe(shape('plain'));
  },
);
