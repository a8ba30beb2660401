import { listed } from '../shell/options.js';
import { heaviest, type Kind } from './kinds.js';
import { CODE_WORK, DOUBTFUL_VERBS, JAPANESE, OBJECTS, REPORTS, SURE_VERBS } from './tables/vocabulary.js';

type VerbClass = keyof typeof SURE_VERBS | keyof typeof DOUBTFUL_VERBS;
type Has = (group: keyof typeof OBJECTS) => boolean;

const NAME_LIMIT = 300;
const PREPOSITIONS = 'to from by for with in on of as';

/** The lower-case English words of a name in camelCase, kebab-case, snake_case or Japanese. */
export function splitWords(name: string): string[] {
  let text = name.slice(0, NAME_LIMIT);
  if (/[^ -~]/.test(text)) {
    text = text.normalize('NFKC');
    for (const [japanese = '', english] of JAPANESE.split(/\s+/).map((pair) => pair.split(':'))) {
      text = text.replaceAll(japanese, ` ${english} `);
    }
  }
  return (
    text
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z][a-z\d]*/g) ?? []
  );
}

/**
 * What a name says that it does, by its verb and object; undefined if it has no verb. Where `service` is false it may
 * well be a local program, and only words that make no sense locally are heavy.
 */
export function judgeWords(words: string[], service: boolean): Kind | undefined {
  const clauses: string[][] = [[]];
  for (const word of words) {
    if (listed(word, 'and then or')) clauses.push([]);
    else clauses.at(-1)?.push(word);
  }
  return heaviest(clauses.map((clause) => judgeClause(clause, words, service)));
}

export function isVerb(word: string): boolean {
  return classOf(word, SURE_VERBS) !== undefined;
}

/** Whether a local task's name says that it builds or checks code. */
export function isCodeWork(words: string[]): boolean {
  return listed(words[words[0] === 'run' ? 1 : 0] ?? '', CODE_WORK) || listed(words.at(-1) ?? '', 'test spec');
}

function judgeClause(clause: string[], all: string[], service: boolean): Kind | undefined {
  if (!service && isCodeWork(clause)) return 'local';
  const cut = clause.findIndex((word, index) => index > 0 && listed(word, PREPOSITIONS));
  const head = cut < 0 ? clause : clause.slice(0, cut);
  const found = findVerb(head);
  if (!found) return undefined;
  const [verb, verbClass] = found;
  const nouns = (head.length > 1 ? head : all).filter((word) => word !== verb).map(singular);
  const has: Has = (group) => nouns.some((noun) => listed(noun, OBJECTS[group]));
  const light = service ? (has('routine') ? 'routine' : 'external') : 'local';
  if (!service && isHarmlessName(verb, nouns, has)) return verbClass === 'read' ? 'read' : light;
  const drafts =
    (nouns.includes('draft') || (verb === 'create' && nouns.includes('pending'))) &&
    !listed(verb, 'send publish submit finalize');
  switch (verbClass) {
    case 'read':
      return 'read';
    case 'delete':
      if (nouns.length > 0 && listed(nouns.at(-1) as string, OBJECTS.slight) && !has('data')) return light;
      return has('payment') ? 'charge' : has('access') ? 'cancel' : service ? 'destroy' : 'wipe';
    case 'remove':
      if (has('slight')) return light;
      return service ? (has('access') ? 'cancel' : 'destroy') : has('data') ? 'wipe' : light;
    case 'cancel':
      if (has('commitment')) return 'venture';
      if (has('payment') || has('purchase')) return 'charge';
      return service && !nouns.some((noun) => listed(noun, 'job run build task workflow query')) ? 'cancel' : light;
    case 'create':
    case 'change':
      return drafts && service ? 'draft' : (judgeObject(verb, verbClass, nouns, has, service) ?? light);
    case 'send':
      if (drafts) return service ? 'draft' : light;
      if (has('payment') || nouns.some((noun) => listed(noun, 'money fund transaction sms eth btc token')))
        return 'charge';
      if (nouns.some((noun) => listed(noun, 'key keystroke input signal tool function method api'))) return light;
      return service || isVerb(verb) || listed(verb, 'invite tweet toot') || has('message') ? 'send' : light;
    default:
      if (verb === 'transfer' && (has('access') || nouns.includes('repository'))) return 'share';
      if (
        listed(verb, 'capture swap order book wire reserve subscribe rollback checkout') &&
        !service &&
        !has('payment') &&
        !has('data')
      )
        return light;
      if (
        listed(verb, 'capture transfer checkout subscribe') &&
        nouns.some((noun) =>
          listed(noun, 'screenshot screen file image issue branch commit pr pull git event topic resource'),
        )
      )
        return light;
      return verbClass === 'deploy' && nouns.some((noun) => listed(noun, 'local preview')) ? light : verbClass;
  }
}

/** `share_price.py` and `release-build` are nouns, and `drop_duplicates.py` works on values in memory. */
function isHarmlessName(verb: string, nouns: string[], has: Has): boolean {
  const any = (list: string): boolean => nouns.some((noun) => listed(noun, list));
  if (any('dry')) return true;
  if (listed(verb, 'drop truncate')) return any('duplicate text string null outlier') && !has('data');
  if (verb === 'release') return any('build check');
  const valuable =
    has('payment') ||
    has('purchase') ||
    has('data') ||
    has('access') ||
    any('all card fund money stock coin token file');
  return listed(verb, 'transfer charge trade share bill stake bid') && nouns.length > 0 && !valuable;
}

function judgeObject(
  verb: string,
  verbClass: VerbClass,
  nouns: string[],
  has: Has,
  service: boolean,
): Kind | undefined {
  const creates = verbClass === 'create' || listed(verb, 'schedule trigger execute push deliver dispatch');
  const any = (list: string): boolean => nouns.some((noun) => listed(noun, list));
  if (
    listed(verb, 'mark archive trash rename copy upload import sync save seed') ||
    any('label note tag template reaction webhook')
  )
    return undefined;
  if (has('commitment') && listed(verb, 'sign accept close execute finalize')) return 'venture';
  if (has('payment') && (service || creates)) return 'charge';
  if (has('purchase') && (service || verb === 'place')) return 'spend';
  if (any('domain') && listed(verb, 'register renew')) return 'spend';
  if (any('plan') && listed(verb, 'upgrade downgrade change')) return 'spend';
  if (
    has('machine') &&
    listed(verb, service ? 'create launch provision run resize scale upgrade' : 'create launch provision resize')
  )
    return 'spend';
  if (any('prod production') && listed(verb, 'migrate seed push sync apply restart stop restore update scale rotate'))
    return 'deploy';
  if (verb === 'restore' && has('data')) return 'wipe';
  if (!service) return undefined;
  if (has('access') || (verb === 'make' && any('public'))) return 'share';
  if (has('message') && creates) return 'send';
  if (has('release') && creates) return 'publish';
  if (listed(verb, 'merge approve') && any('pull pr mr request')) return 'publish';
  if (verb === 'close' && any('account')) return 'venture';
  if (listed(verb, 'stop reboot restart') && (has('machine') || any('service app'))) return 'deploy';
  return listed(verb, 'rotate disable') && any('key secret credential token user account password')
    ? 'cancel'
    : undefined;
}

function findVerb(words: string[]): [string, VerbClass] | undefined {
  for (const [index, word] of words.entries()) {
    const next = words[index + 1] ?? '';
    const verbClass = classOf(word, SURE_VERBS);
    // `list_delete`, `issue comment` and `search index drop` begin with a noun.
    const noun =
      (listed(word, 'list view issue import archive trash merge purchase compose broadcast') &&
        words.slice(index + 1, index + 3).some(isVerb) &&
        (verbClass !== 'read' || isVerb(next))) ||
      (listed(word, 'issue purchase') && listed(next, `${REPORTS} comment`)) ||
      (word === 'search' && listed(next, 'index indexes service') && words.slice(index + 1).some(isVerb));
    if (verbClass && !noun) return [word, verbClass];
  }
  const last = words.at(-1) ?? '';
  const doubtful =
    words.findLast((word) => listed(word, 'reply forward')) ?? words.find((word) => classOf(word, DOUBTFUL_VERBS));
  if (listed(singular(last), REPORTS) && !listed(doubtful ?? '', 'post email share clean cleanup'))
    return [last, 'read'];
  const verbClass = doubtful && classOf(doubtful, DOUBTFUL_VERBS);
  return verbClass ? [doubtful, verbClass] : undefined;
}

function classOf<Verbs extends Record<string, string>>(word: string, verbs: Verbs): keyof Verbs | undefined {
  return Object.keys(verbs).find((name) => listed(word, verbs[name] as string));
}

function singular(word: string): string {
  return word.replace(/ies$/, 'y').replace(/(?<=x|ch|ss)es$|(?<![su])s$/, '');
}
