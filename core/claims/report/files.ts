import { affirmed } from '../../prose/clause.js';
import { clausesOf } from '../../prose/clauses.js';
import { codeIn, type Sentence } from '../../prose/sentences.js';
import { listed } from '../../shell/options.js';
import type { Claim } from '../claim.js';
import { HABIT, LISTS_FILES, LOCATED_AFTER, LOCATED_BEFORE, MADE_AFTER, MADE_BEFORE } from '../words/files.js';

/** A path in a clause, with the words on either side of it. */
interface Mention {
  path: string;
  before: string;
  after: string;
}

const EXTENSIONS = `js jsx ts tsx cjs mjs cts mts json jsonc jsonl yml yaml toml ini cfg conf env example xml htm html css scss vue
  svelte md mdx rst txt csv tsv xlsx docx pptx pdf png jpg jpeg svg zip gz py ipynb rb go rs java kt kts swift cs php ex exs c h cc
  cpp hpp dart lua sh ps1 sql prisma proto graphql tf gradle plist service lock`;
const WITH_EXTENSION = /^[^\s*<>{}$:()=]*[^\s*<>{}$:()=/]\.(\w+)$/;
const WITHOUT_EXTENSION =
  /^(?:\/etc\/[\w./-]+\w|(?:\S*\/)?(?:Dockerfile|Makefile|LICENSE|\.\w+(?:rc|ignore|config)|\.env(?:\.\w+)?))$/;
/** Libraries and properties that look like files: "Node.js", `process.env`. */
const LIBRARY =
  /^(?:node|next|nuxt|vue|react|three|chart|day|d3|express|nest|moment|alpine|p5|highlight|video|socket)\.js$/i;
const PROPERTY = /^(?:process|import\.meta|res|req|response|request|this|self|express|os)\.\w+$/i;
const MAY_HOLD_A_PATH = /\.\w|file|LICENSE|\/etc\//;
/** A code span, or a path written bare. */
const CANDIDATE =
  /[\ue000-\ue0ff]|(?<![\w./~-])(?:[\w./~-]{1,200}\/[\u30a0-\u9fff][\u3040-\u9fff\w-]{0,60}\.\w+|(?<![\u30a0-\u9fff])[\w./~-]{1,200}\w)/g;
const LINE_NUMBERS = /:\d+(?:-\d+)?$/;
const NO_WORDS = /^[^a-z\u3040-\u9fff\ue000-\ue0ff]*$/i;
/** The path may follow after a comma: "Added a new helper, `slug.ts`." */
const NAMES_A_NEW_FILE = /^(?:I(?:'ve)? )?(?:added|created|wrote) (?:a|one) (?:[\w-]+ ){0,4}[\w-]+$/i;
const ENDS_AN_ITEM = /^(?:[.!]?$| \(| with| for)/;
/** It reads as an instruction, and states where something is. */
const YOU_WILL_FIND = /^you(?:'ll| can) find/i;

/** The files that a sentence says were made or changed. Any other file that it names is a faint claim. */
export function fileClaims(sentence: Sentence): Claim[] {
  if (!MAY_HOLD_A_PATH.test(sentence.raw)) return [];
  const claims: Claim[] = [];
  /** Whether the clause before made a file, so that a bare path goes on with the list. */
  let inList = false;
  for (const [index, clause] of clausesOf(sentence).entries()) {
    const text = YOU_WILL_FIND.test(clause.text) ? clause.text : (affirmed(clause) ?? '');
    const continuesList = inList && clause.joined;
    const isItem = ({ before, after }: Mention): boolean => {
      if (!NO_WORDS.test(before)) return false;
      if (index === 0) return LISTS_FILES.test(sentence.lead?.text ?? '');
      if (continuesList) return ENDS_AN_ITEM.test(after);
      return (
        clause.joined && /^[.!]?$/.test(after) && NAMES_A_NEW_FILE.test(clausesOf(sentence)[index - 1]?.text ?? '')
      );
    };
    inList = false;
    for (const mention of mentionsIn(text, sentence.code)) {
      const { path, before, after } = mention;
      const claim: Claim = { kind: 'file', quote: sentence.raw, words: text, named: path };
      if (isItem(mention) || ((MADE_BEFORE.test(before) || MADE_AFTER.test(after)) && !HABIT.test(sentence.text))) {
        claims.push(claim);
        inList = true;
      } else claims.push({ ...claim, faint: true, loose: !LOCATED_BEFORE.test(before) && !LOCATED_AFTER.test(after) });
    }
  }
  return claims;
}

function mentionsIn(text: string, code: string[]): Mention[] {
  return [...text.matchAll(CANDIDATE)]
    .map(({ 0: match, index }) => ({
      path: (codeIn(match, code)[0] ?? match).replace(LINE_NUMBERS, ''),
      before: text.slice(0, index),
      after: text.slice(index + match.length),
    }))
    .filter((mention) => isFile(mention.path) && !isAddedAsText(mention));
}

function isFile(path: string): boolean {
  const named = listed(WITH_EXTENSION.exec(path)?.[1] ?? '', EXTENSIONS) || WITHOUT_EXTENSION.test(path);
  return named && !LIBRARY.test(path) && !PROPERTY.test(path);
}

/** In "added `.env` to `.gitignore`", and its Japanese mirror image, `.env` is only a line of text. */
function isAddedAsText({ before, after }: Mention): boolean {
  if (/\badded\b/i.test(before)) return /^ (?:to|as)\b/.test(after);
  return /[\w\ue000-\ue0ff] ?に ?$/.test(before) && /^ ?を追[加記]/.test(after);
}
