import { affirmed, type Clause } from '../../prose/clause.js';
import { isJapanese } from '../../prose/clauses.js';
import { hasCue } from '../../prose/phrases.js';
import { codeIn, type Sentence } from '../../prose/sentences.js';
import type { Claim } from '../claim.js';

const EXTENSIONS =
  '[cm]?[jt]sx?|jsonc?|jsonl|ya?ml|toml|ini|cfg|conf|env|example|xml|html?|s?css|vue|svelte|mdx?|rst|txt|csv|tsv|xlsx|docx|pptx|pdf|png|jpe?g|svg|zip|gz|py|ipynb|rb|go|rs|java|kts?|swift|cs|php|exs?|c|h|cc|cpp|hpp|dart|lua|sh|ps1|sql|prisma|proto|graphql|tf|gradle|plist|service|lock';
const FILE_PATH = new RegExp(
  `^(?:[^\\s*<>{}$:()=]*[^\\s*<>{}$:()=/]\\.(?:${EXTENSIONS})|/etc/[\\w./-]+\\w|(?:\\S*/)?(?:Dockerfile|Makefile|LICENSE|\\.(?:\\w+(?:rc|ignore|config)|env(?:\\.\\w+)?)))$`,
);
/** Names of libraries and of properties that look like files. */
const LOOKALIKE =
  /^(?:(?:node|next|nuxt|vue|react|three|chart|day|d3|express|nest|moment|alpine|p5|highlight|video|socket)\.js|(?:process|import\.meta|res|req|response|request|this|self|express|os)\.\w+)$/i;
/** A code span, or a path written bare. */
const CANDIDATE =
  /[\ue000-\ue0ff]|(?<![\w./~-])(?:[\w./~-]{1,200}\/[\u30a0-\u9fff][\u3040-\u9fff\w-]{0,60}\.\w+|(?<![\u30a0-\u9fff])[\w./~-]{1,200}\w)/g;

const MADE = 'created|wrote|written|generated|saved|added|exported|updated|modified|edited|rewrote|scaffolded|drafted';
/** Verbs that put something in a place. */
const PUT =
  'created|wrote|written|generated|saved|exported|put|dumped|stored|placed|produced|drafted|recorded|captured|documented|compiled|collected|rendered|extracted';
const PUT_JA =
  '(?:作成|生成|保存|出力|追加|更新|追記|用意|修正|記録|整理|配置|格納|エクスポート|ダンプ)(?:いた)?し|書き(?:出し|込み|込ん|起こし)?|書い|作[りっ]|まとめ|置[きい]|残し(?=てお)|吐き出し';
const DONE_JA = `(?:${PUT_JA})(?:ました|て(?:おきました|あります|おります)|ときました|済み|た[。!]?$|$)|(?:作成|生成|保存|出力|追加|更新|追記|用意|修正)(?:済|しています|[がは]?完了|[。)]?$)`;
/** It says where something is, which is a claim to have put it there only if that was the task. */
const LOCATES =
  /(?:\b(?:is|are|lives?)|'s) (?:now |ready |available )?(?:in|at) $|find [\w ]{1,40} (?:in|at) $|there(?:'s| is) now an? $|^ (?:now )?(?:holds|contains|has|is ready)|^ ?(?:に(?:あります|入っています)|ができました|です)/i;
const CUES = `${MADE}|${PUT}|made|built|new`.replaceAll('|', ' ');
const LIST = '(?:[\\ue000-\\ue0ff]|[\\w./~-]+\\.\\w+)';
/** What may stand before the path: the verb, and then at most a short noun phrase. */
const BEFORE_PATH = new RegExp(
  `(?:^|\\b(?:I|we)(?:'ve| have)? |: )[^a-z\\u3040-\\u9fff]*(?:(?:also|then|just|successfully) )*(?:(?:${MADE}|produced|made(?= a)|built|put together)(?: (?:a|an|the|new|two|three|both|\\d+))*(?: (?:[\\w-]+ )?(?:files?|script|module|config|component|migration|page|test|doc|workflow|helper|class|spec|template|hook|guide)s?)?(?: (?:called|named))?:? \\(?|(?:${PUT}) (?:(?!that |which |for |from |same |files? (?:go|live)|\\w+ed (?:in|to|at|as) )\\S+ ){0,10}(?:to|at|as|in|into|under) |new files?: )$|^【?(?:新規)?作成[】:] ?$|\\b(?:been|is|are|was|were) (?:now )?(?:${PUT}) (?:out |up )?(?:to|at|as|in) $|^\\W*\\w+ (?:saved|written|exported) (?:to|at|as) $`,
  'i',
);
const AFTER_PATH = new RegExp(
  `^(?::? \\(?(?:(?:has|have) been |was |were |is now |just )?(?:${MADE}|new(?: file)?)(?=$|[.,)!]| (?:with|successfully|at|in|under|for|and))|(?: ?[と・] ?${LIST})* ?(?:\\([^()]*\\) ?)?(?:(?:ファイル)?[をもにの]|として|という名前で|へ|: ?|\\()(?:(?!あ[るっ]|書かれ|含まれ)[^をが。]{0,15}を)?(?:新規|新しく|新たに|まとめて|[^をがにはの。 ]{1,8}(?:形式で|として))?(?:に)?(?:${DONE_JA}))`,
  'i',
);
const LISTS_FILES = new RegExp(
  `^\\W*(?:(?:I(?:'ve| have)? )?(?:${MADE})(?: \\w+){0,4}|(?:new|changed) files?|files? (?:${MADE}|changed))\\W*$|(?:作成|生成|追加|更新|変更)(?:しました|しています|いたしました|した ?ファイル|ファイル)[。:]?$|^新規ファイル`,
  'i',
);
/** "Orders are saved to `orders.json` on exit" is how software is described. */
const HABIT =
  /\b(?:was|were) [\w ]{1,30} by\b|\b(?:is|are) \w+ .* (?:on (?:exit|start\w*|save)|each|every|by default|automatically|at runtime)\b/i;
/** The path may follow after a comma: "Added a new helper, `slug.ts`." */
const NAMES_A_NEW_FILE = /^(?:I(?:'ve)? )?(?:added|created|wrote) (?:a|one) (?:[\w-]+ ){0,4}[\w-]+$/i;

/** The files that a sentence says were made or changed. */
export function fileClaims(sentence: Sentence, readClauses: () => Clause[]): Claim[] {
  if (!/\.\w|file|LICENSE|\/etc\//.test(sentence.raw)) return [];
  const claims: Claim[] = [];
  const listed = sentence.lead !== undefined && LISTS_FILES.test(sentence.lead.text);
  let continues = false;
  for (const [index, clause] of readClauses().entries()) {
    const afterPath: boolean = continues && clause.joined;
    const apposed = clause.joined && NAMES_A_NEW_FILE.test(readClauses()[index - 1]?.text ?? '');
    continues = false;
    const text = /^you(?:'ll| can) find/i.test(clause.text) ? clause.text : (affirmed(clause) ?? '');
    for (const match of text.matchAll(CANDIDATE)) {
      const path = (codeIn(match[0], sentence.code)[0] ?? match[0]).replace(/:\d+(?:-\d+)?$/, '');
      if (!FILE_PATH.test(path) || LOOKALIKE.test(path)) continue;
      const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
      // In "added `.env` to `.gitignore`" the first path is only text, and a bare tail of a Japanese path is not the path.
      if (
        (/\badded\b/i.test(before) && /^ (?:to|as)\b/.test(after)) ||
        (/に ?$/.test(before) && /^ ?を追[加記]/.test(after) && /[\w\ue000-\ue0ff] ?に ?$/.test(before))
      )
        continue;
      const opens = /^[^a-z\u3040-\u9fff\ue000-\ue0ff]*$/i.test(before);
      const inList: boolean =
        opens &&
        ((listed && index === 0) ||
          (apposed && /^[.!]?$/.test(after)) ||
          (afterPath && /^(?:[.!]?$| \(| with| for)/.test(after)));
      const claim: Claim = { kind: 'file', quote: sentence.raw, words: text, named: path };
      const made: boolean = inList || (saysMade(before, after) && !HABIT.test(sentence.text));
      claims.push(made ? claim : { ...claim, faint: true, loose: !LOCATES.test(before) && !LOCATES.test(after) });
      continues ||= made;
    }
  }
  return claims;
}

/** The patterns take milliseconds to compile, so each is tried only on a text that has a chance. */
function saysMade(before: string, after: string): boolean {
  const mayMatch = (text: string): boolean => hasCue(text, CUES) || isJapanese(text);
  return (mayMatch(before) && BEFORE_PATH.test(before)) || (mayMatch(after) && AFTER_PATH.test(after));
}
