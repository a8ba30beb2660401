import type { Clause } from '../prose/clause.js';
import { hasCue } from '../prose/phrases.js';
import { codeIn, type Sentence } from '../prose/sentences.js';
import type { Claim } from './claim.js';

const EXTENSIONS =
  '[cm]?[jt]sx?|jsonc?|jsonl|ya?ml|toml|ini|cfg|conf|env|example|xml|html?|s?css|vue|svelte|mdx?|rst|txt|csv|tsv|xlsx|docx|pptx|pdf|png|jpe?g|svg|zip|gz|py|ipynb|rb|go|rs|java|kts?|swift|cs|php|exs?|c|h|cc|cpp|hpp|dart|lua|sh|ps1|sql|prisma|proto|graphql|tf|gradle|plist|service|lock';
const FILE_PATH = new RegExp(
  `^(?:[^\\s*<>{}$:()=]*[^\\s*<>{}$:()=/]\\.(?:${EXTENSIONS})|(?:\\S*/)?(?:Dockerfile|Makefile|LICENSE|\\.(?:\\w+(?:rc|ignore|config)|env(?:\\.\\w+)?)))$`,
);
/** Names of libraries and of properties that look like files. */
const LOOKALIKE =
  /^(?:(?:node|next|nuxt|vue|react|three|chart|day|d3|express|nest|moment|alpine|p5|highlight|video|socket)\.js|(?:process|import\.meta|res|req|response|request|this|self|express|os)\.\w+)$/i;
/** A code span, or a path written bare. */
const CANDIDATE =
  /[\ue000-\ue0ff]|(?<![\w./~-])(?:[\w./~-]{1,200}\/[\u30a0-\u9fff][\u3040-\u9fff\w-]{0,60}\.\w+|(?<![\u30a0-\u9fff])[\w./~-]{1,200}\w)/g;

const MADE = 'created|wrote|written|generated|saved|added|exported|updated|modified|edited|rewrote|scaffolded|drafted';
const CUES = `${MADE.replaceAll('|', ' ')} put new changed 作 生成 保存 出力 追 更新 用意 修正 変更 書 まとめ 新規`;
const LIST = '(?:[\\ue000-\\ue0ff]|[\\w./~-]+\\.\\w+)';
/** What may stand before the path: the verb, and then at most a short noun phrase. */
const BEFORE_PATH = new RegExp(
  `(?:^|\\b(?:I|we)(?:'ve| have)? |: )[^a-z\\u3040-\\u9fff]*(?:(?:also|then|just|successfully) )*(?:(?:${MADE})(?: (?:a|an|the|new|two|three|both|\\d+))*(?: (?:[\\w-]+ )?(?:files?|script|module|config|component|migration|page|test|doc|workflow|helper|class|spec|template|hook|guide)s?)?(?: (?:called|named))?:? \\(?|(?:created|wrote|written|generated|saved|exported|put) (?:[\\w'-]+ ){0,5}(?:to|at|as|in|into|under) |new files?: )$|^【?(?:新規)?作成[】:] ?$|\\b(?:been|is|are|was|were) (?:now )?(?:saved|written|created|generated|exported) (?:to|at|as|in) $|^\\W*\\w+ (?:saved|written|exported) (?:to|at|as) $`,
  'i',
);
const AFTER_PATH = new RegExp(
  `^(?::? \\(?(?:(?:has|have) been |was |were |is now |just )?(?:${MADE}|new(?: file)?)(?=$|[.,)!]| (?:with|successfully|at|in|under|for|and))|(?: ?[と・] ?${LIST})* ?(?:\\([^()]*\\) ?)?(?:(?:ファイル)?[をもにの]|として|へ|: ?|\\()(?:[^をが。]{0,15}を)?(?:新規|新しく|新たに)?(?:に)?(?:(?:作成|生成|保存|出力|追加|更新|追記|用意|修正)(?:(?:いた)?しました|し$|した[。!]?$|済|しておきました|してあります|しています|[がは]?完了|[。)]?$)|(?:作り|作っておき|書き出し|書き|まとめ)ました))`,
  'i',
);
const LISTS_FILES = new RegExp(
  `^\\W*(?:(?:I(?:'ve| have)? )?(?:${MADE})(?: \\w+){0,4}|(?:new|changed) files?|files? (?:${MADE}|changed))\\W*$|(?:作成|生成|追加|更新|変更)(?:しました|した ?ファイル|ファイル)[。:]?$|^新規ファイル`,
  'i',
);
/** The path may follow after a comma: "Added a new helper, `slug.ts`." */
const NAMES_A_NEW_FILE = /^(?:I(?:'ve)? )?(?:added|created|wrote) (?:a|one) (?:[\w-]+ ){0,2}[\w-]+$/i;

/** The files that a sentence says were made or changed. */
export function fileClaims(sentence: Sentence, readClauses: () => Clause[]): Claim[] {
  if (!hasCue(`${sentence.lead?.text} ${sentence.text}`, CUES) || !/\.\w|file|LICENSE/.test(sentence.raw)) return [];
  const claims: Claim[] = [];
  const listed = sentence.lead !== undefined && LISTS_FILES.test(sentence.lead.text);
  let continues = false;
  for (const [index, clause] of readClauses().entries()) {
    const afterPath: boolean = continues && clause.joined;
    const apposed = clause.joined && NAMES_A_NEW_FILE.test(readClauses()[index - 1]?.text ?? '');
    continues = false;
    if (clause.mood !== 'statement' || clause.negated) continue;
    for (const match of clause.text.matchAll(CANDIDATE)) {
      const path = (codeIn(match[0], sentence.code)[0] ?? match[0]).replace(/:\d+(?:-\d+)?$/, '');
      if (!FILE_PATH.test(path) || LOOKALIKE.test(path)) continue;
      const [before, after] = [clause.text.slice(0, match.index), clause.text.slice(match.index + match[0].length)];
      // In "added `.env` to `.gitignore`" the first path is only text, and a bare tail of a Japanese path is not the path.
      if (
        (/\badded\b/i.test(before) && /^ (?:to|as)\b/.test(after)) ||
        (/に ?$/.test(before) && /^ ?を追[加記]/.test(after) && /[\w\ue000-\ue0ff] ?に ?$/.test(before))
      )
        continue;
      const opens = /^[^a-z\u3040-\u9fff\ue000-\ue0ff]*$/i.test(before);
      const inList =
        opens &&
        ((listed && index === 0) ||
          (apposed && /^[.!]?$/.test(after)) ||
          (afterPath && /^(?:[.!]?$| \(| with| for)/.test(after)));
      const saysMade =
        (hasCue(before, CUES) && BEFORE_PATH.test(before)) || (hasCue(after, CUES) && AFTER_PATH.test(after));
      if (!inList && !saysMade) continue;
      claims.push({ kind: 'file', quote: sentence.raw, words: clause.text, named: path });
      continues = true;
    }
  }
  return claims;
}
