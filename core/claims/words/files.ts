// How a report says that it made a file. Each list is tried on the words before or after the path.
import { phrases } from '../../prose/phrases.js';
import { CODE } from '../../prose/sentences.js';

/** Verbs whose object is the file. */
const MADE =
  '(?:created|wrote|written|generated|saved|added|exported|updated|modified|edited|rewrote|scaffolded|drafted)';
/** Verbs that put something in the file. */
const PUT =
  '(?:created|wrote|written|generated|saved|exported|put|dumped|stored|placed|produced|drafted|recorded|captured|documented|compiled|collected|rendered|extracted)';
const I = String.raw`(?:^|\b(?:I|we)(?:'ve| have)? |(?<=: ))[^a-z\u3040-\u9fff]*(?:(?:also|then|just|successfully) )*`;
const SORT =
  '(?:file|script|module|config|component|migration|page|test|doc|workflow|helper|class|spec|template|hook|guide)s?';
/** What may stand between the verb and its path: "a new config file called". */
const A_FILE = String.raw`(?: (?:a|an|the|new|two|three|both|\d+))*(?: (?:[\w-]+ )?${SORT})?(?: (?:called|named))?:? \(?`;
const SOMETHING = String.raw`(?:(?!that |which |for |from |same |files? (?:go|live)|\w+ed (?:in|to|at|as) )\S+ ){0,10}`;

export const MADE_BEFORE = phrases`${I}${MADE}${A_FILE}$, ${I}(?:produced|made(?= a)|built|put together)${A_FILE}$
  ${I}${PUT} ${SOMETHING}(?:to|at|as|in|into|under) $, ${I}new files?: $
  (?:been|is|are|was|were) (?:now )?${PUT} (?:out |up )?(?:to|at|as|in) $
  ^\W*\w+ (?:saved|written|exported) (?:to|at|as) $
  ^【?(?:新規)?作成[】:] ?$`;

const NOUN_JA = '(?:作成|生成|保存|出力|追加|更新|追記|用意|修正|記録|整理|配置|格納|エクスポート|ダンプ)';
const VERB_JA = '(?:書き(?:出し|込み|込ん|起こし)?|書い|作[りっ]|まとめ|置[きい]|残し(?=てお)|吐き出し)';
const ENDED_JA = '(?:ました|て(?:おきました|あります|おります)|ときました|済み|た[。!]?$|$)';
/** More paths of a list, and a remark in brackets. */
const OTHERS_JA = String.raw`(?: ?[と・] ?(?:${CODE}|[\w./~-]+\.\w+))* ?(?:\([^()]*\) ?)?`;
const PARTICLE_JA = String.raw`(?:(?:ファイル)?[をもにの]|として|という名前で|へ|: ?|\()`;
const OBJECT_JA = '(?:(?!あ[るっ]|書かれ|含まれ)[^をが。]{0,15}を)?';
const MANNER_JA = '(?:新規|新しく|新たに|まとめて|[^をがにはの。 ]{1,8}(?:形式で|として))?に?';
const UP_TO_VERB_JA = `^${OTHERS_JA}${PARTICLE_JA}${OBJECT_JA}${MANNER_JA}`;
const UP_TO_VERB = String.raw`^:? \(?(?:(?:has|have) been |was |were |is now |just )?`;
const NO_NOUN = '(?=$|[.,)!]| (?:with|successfully|at|in|under|for|and))';

export const MADE_AFTER = phrases`${UP_TO_VERB}${MADE}${NO_NOUN}, ${UP_TO_VERB}new(?: file)?${NO_NOUN}
  ^ ?\(新規(?:作成)?\), ${UP_TO_VERB_JA}${NOUN_JA}(?:(?:いた)?し${ENDED_JA}|済|しています|[がは]?完了|[。)]?$)
  ${UP_TO_VERB_JA}${VERB_JA}${ENDED_JA}`;

/** It says where something is, which is a claim to have put it there only if that was the task. */
export const LOCATED_BEFORE = phrases`(?:is|are|lives?|\w+'s) (?:now |ready |available )?(?:in|at) $
  find .{1,40} (?:in|at) $, ^(?:output|result): $, there(?:'s| is) now an? $
  ^(?:出力|保存)先: ?$`;
export const LOCATED_AFTER = phrases`^ (?:now )?(?:holds|contains|has|is ready)
  ^ ?(?:に(?:あります|入っています)|ができました|です)`;

/** A line under which each item is a file that was made. */
export const LISTS_FILES = phrases`^\W*(?:I(?:'ve| have)? )?${MADE}(?: \w+){0,4}\W*$, ^\W*(?:new|changed) files?\W*$
  ^\W*files? (?:${MADE}|changed)\W*$
  (?:作成|生成|追加|更新|変更)(?:しました|しています|いたしました|した ?ファイル|ファイル)[。:]?$, ^新規ファイル`;
/** "Orders are saved to `orders.json` on exit" is how software is described. */
export const HABIT = phrases`(?:was|were) [\w ]{1,30} by
  (?:is|are) \w+ .* (?:on (?:exit|start\w*|save)|each|every|by default|automatically|at runtime)`;
