import { isComment } from './path-kinds.js';

/** What a test file's lines show. Read line by line, so that it works in any language and on a broken file. */
export interface TestFacts {
  /** By name: the lines of each test. */
  tests: Map<string, { assertions: string[]; others: string[] }>;
  assertions: string[];
  skips: number;
  /** Skips that hang on a condition, such as the platform. */
  conditionalSkips: number;
  focuses: number;
}

const DECLARATIONS = [
  /^(?:await )?(?:[xf]?it|x?test|specify|Deno\.test|t\.test|@test)(?:\.\w+){0,3}[( ]\s?(['"`])(?<name>.{1,300}?)\1/,
  /^(?:async )?(?:def|func|fun|(?:public )?(?:function|void)) (?<name>[tT]est\w*)/,
];
const SKIPS = [
  /\b(?:it|test|describe|suite|context)(?:\.\w+)?\.(?:skip|todo|fixme|failing|fails)\b|^x(?:it|test|describe|context)\b/,
  /[{,] ?skip: ?(?:true|'')|\b(?:t|this|ctx)\.(?:skip|Skip|SkipNow|Skipf)\(/,
  /\bmark\.(?:skip|xfail)\b|^@(?:unittest\.)?(?:skip|expectedFailure)\b|\b(?:pytest\.(?:skip|xfail)|self\.skipTest)\(/,
  /^@(?:Disabled|Ignore)\b|^#\[ignore\b|^\[Ignore\b|\(Skip ?=|markTestSkipped\(|\bXCTSkip\(|^skip(?: ''|$)/,
  /\bskip(?:if|If|Unless)\((?:[tT]rue|1)\b/,
];
const CONDITION = /^(?:\} ?else |el)?if\b|^(?:except|catch|unless)\b| \? |\.skip\([^')]/;
const CONDITIONAL_SKIP = /\b(?:skipif|skipIf|skipUnless|runIf|importorskip)\(/;
const FOCUS = /\b(?:it|test|describe|suite|context)(?:\.\w+)?\.only\b|^f(?:it|describe)\(''/;
const ASSERTION =
  /(?:\b|_)(?:assert|Assert|XCTAssert)|\b(?:expect\w*|verify|raises)[(.<]|\b(?:EXPECT|ASSERT)_|\.should\b|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|is\b|equal|deepEqual|ok|true|throws)|^(?:strictEqual|deepStrictEqual|deepEqual|equal|ok)\(/;
const NOT_AN_ASSERTION = [
  /^(?:import|from|use) |= ?require\(/,
  /^(?:self\.)?assert(?:\.ok|True|!)?[( ](?:[tT]rue|1)\)?;?$|^expect\((?:true|false|\d+)\)|\bor True$|\|\| true\)/,
  /^assert (\w+) == \1$|[eE]qual\((\w+), \2\)/,
];
/** Longer lines are data, or minified. */
const LINE_LIMIT = 1000;

export function testFacts(text: string | undefined): TestFacts {
  const facts: TestFacts = { tests: new Map(), assertions: [], skips: 0, conditionalSkips: 0, focuses: 0 };
  let test: { assertions: string[]; others: string[] } | undefined;
  let previous = '';
  let testIndent = Number.POSITIVE_INFINITY;
  for (const indented of codeLines(text ?? '')) {
    const line = indented.trim();
    const indent = indented.search(/\S/);
    if (indent <= testIndent) testIndent = Number.POSITIVE_INFINITY;
    const code = line.replace(/(['"`])(?:\\.|(?!\1)[^\\])*\1/g, "''").replace(/ (?:\/\/|#) .*/, '');
    // What looks like a test inside a test is a part of it.
    const name = indent > testIndent ? undefined : declaredName(line, previous);
    if (name) {
      testIndent = indent;
      test = facts.tests.get(name) ?? { assertions: [], others: [] };
      facts.tests.set(name, test);
    }
    if (SKIPS.some((pattern) => pattern.test(code))) {
      if (!name && (CONDITION.test(code) || CONDITION.test(previous))) facts.conditionalSkips++;
      else facts.skips++;
    } else if (CONDITIONAL_SKIP.test(code)) facts.conditionalSkips++;
    if (FOCUS.test(code)) facts.focuses++;
    const body = name ? code.replace(name, '') : code;
    if (NOT_AN_ASSERTION.some((pattern) => pattern.test(code))) continue;
    if (ASSERTION.test(body)) {
      facts.assertions.push(line);
      test?.assertions.push(line);
    } else if (!name) test?.others.push(line);
    previous = code;
  }
  return facts;
}

function declaredName(line: string, previous: string): string | undefined {
  if (/^(?:#\[(?:\w+::)?test|@Test|\[(?:Fact|Test))/.test(previous)) return /(\w+)\(/.exec(line)?.[1];
  return DECLARATIONS.map((pattern) => pattern.exec(line)?.groups?.name).find(Boolean);
}

function codeLines(text: string): string[] {
  const withoutBlocks = text.replace(/^[ \t]{0,80}\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/gm, '');
  return withoutBlocks
    .split('\n')
    .filter((line) => line.length <= LINE_LIMIT && /^\s*(?!#\w)\S/.test(line) && !isComment(line.trim()));
}
