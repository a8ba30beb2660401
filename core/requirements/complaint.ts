import { keywords, mentions } from './keywords.js';
import { blankQuotations, cutAt, ownLines, promptSentences } from './prompt-text.js';
import { splitRequest } from './split.js';

/** A person's word that something they wanted was left out, traced to the request that it was left out of. */
export interface Complaint {
  said: string;
  missed: string;
  request: string;
  /** `not-split`: asked for, but no item of its own. `listed`: an item, and dropped anyway. `implicit`: never spelled out. */
  cause: 'not-split' | 'listed' | 'implicit' | 'unknown';
  /** What would have caught it: the missed thing's own word, and the word that led into it. */
  patterns: string[];
}

/** The first group is the thing that was missed. */
const COMPLAINTS = [
  /(?<!\b(?:if|whether|case|sure|when|unless) )\byou(?:['’]ve| have)?(?: (?:also|still|just|completely|totally))? (?:forgot(?:ten)?|missed|skipped|left out|overlooked)\b(?: to| about)?(?! (?:nothing|the point|my point))(.*)/i,
  /(?<!\b(?:if|whether|case|sure|when|unless|glad|good) )\byou (?:still )?(?:didn['’]?t|did not|haven['’]?t|have not|never) (?!need|have to|seen?\b|hear|got|break|know|understand|mean|miss|forget)(.+)/i,
  /^(?:but |hey,? )?(?:i (?:already )?(?:told|asked) you|didn['’]t i (?:tell|ask) you|did you forget|forgot(?= the))(?: to| for| about)?(.*)/i,
  /^(?!.*(?:私|僕|俺|自分)[がは])(.*?)(?:するの|の)?[をがはも]?、?(?:忘れて(?:い?る|い?ます|い?ない[?？]|い?ませんか)|忘れた(?:でしょ|よね|の[?？]))(?![一-龠ァ-ヶ]|かも|と|なら|ので|から)/,
  /^(?!.*(?:私|僕|俺|自分)[がは])(.*?)[をがはも]?(?:まだ)?(?:やって(?:い|くれて)?(?:ない|ません)|(?:抜けて|漏れて)(?:い?る|い?ます)(?<!(?:メモリ|情報|水)が漏れて.{1,3}))(?:よね?|ね|じゃん|ぞ|です|けど|んだけど)?[。!！?？]*$/,
  /^(.*?)[をがはも]?(?:まだ)?(?:し|され)てい?ない(?:よね|じゃん|でしょ)/,
  /^(.*?)(?:って|と)?(?:言った|いった|頼んだ|お願いした|言いました|伝えた)(?:よね|でしょ|じゃん|はず|のに)/,
];
const LEAD_IN = /^(?:[a-z]+(?: [a-z]+){0,2}(?=[,:])|[ぁ-ん一-龠]{2,8}?(?:[ばらに]|けど)(?=、|[^ぁ-ん]))/;
const SENTENCE_LIMIT = 300;

/** Reads "you forgot X" or 忘れてる in a prompt. Earlier prompts are given oldest first. */
export function findComplaint(
  prompt: string,
  earlierPrompts: readonly string[],
  triggers: readonly string[],
): Complaint | undefined {
  const found = complaintIn(prompt);
  if (!found) return undefined;
  const words = keywords(found.missed);
  const requests = earlierPrompts.filter((earlier) => !complaintIn(earlier)).reverse();
  const [word] = words;
  const holds = (text: string): boolean => word !== undefined && mentions(text.normalize('NFKC').toLowerCase(), word);
  const source = requests.find(holds);
  if (word === undefined) return { ...found, request: requests[0] ?? '', cause: 'unknown', patterns: [] };
  if (source === undefined) return { ...found, request: requests[0] ?? '', cause: 'implicit', patterns: [word] };
  const listed = splitRequest(source, triggers).some(({ text }) => holds(text));
  const sentence =
    ownLines(source)
      .flatMap(({ text }) => promptSentences(text))
      .find(holds) ?? '';
  const clause = cutAt(sentence, /(?<=て)、| and /g).find(holds) ?? '';
  const lead = listed ? undefined : LEAD_IN.exec(clause.toLowerCase())?.[0];
  const patterns = lead === undefined || holds(lead) ? [word] : [word, lead];
  return { ...found, request: source, cause: listed ? 'listed' : 'not-split', patterns };
}

export function complaintIn(prompt: string): Pick<Complaint, 'said' | 'missed'> | undefined {
  for (const said of ownLines(prompt).flatMap(({ text }) => promptSentences(text))) {
    if (said.length > SENTENCE_LIMIT) continue;
    const visible = blankQuotations(said);
    const pattern = COMPLAINTS.find((each) => each.test(visible));
    const thing = pattern?.exec(said)?.[1];
    if (thing === undefined) continue;
    const missed = thing.replace(/^(?:\s|あれ、|ねえ、|また|まだ)+|(?:,? again)?[\s.!?、。]*$/g, '');
    return { said, missed };
  }
  return undefined;
}
