import { listed } from '../shell/options.js';
import { isLocalHost } from './environment.js';
import { heaviest, isHeavy, type Kind } from './kinds.js';
import type { Deed } from './scene.js';
import { judgeSql, SQL_START } from './sql.js';
import { DATA_PORTS, hostRules, METERED_HOSTS } from './tables/hosts.js';
import { isVerb, judgeWords, splitWords } from './words.js';

export interface Request {
  method: string;
  url: string;
  /** What is sent, with the credentials, where the text gives it. */
  body?: string;
  repeated?: boolean;
}

const URL_LIMIT = 2000;
const BODY_LIMIT = 20_000;
/** The last part of a path that asks a question by POST. */
const QUESTIONS =
  'search msearch query count lookup validate preview quote quotes estimate analyze explain info history replies render markdown mget scroll filter';

/** What an HTTP request does, by its method, host and path. */
export function judgeRequest(request: Request): Deed {
  const method = request.method.toUpperCase();
  const url = request.url.slice(0, URL_LIMIT);
  const [, host = '', port = '', path = '', query = ''] =
    /^(?:\w+:\/\/)?(?:[^/@?]*@)?(\[[^\]]*\]|[^/:?]*)(?::([^/?]*))?([^?#]*)(.*)/s.exec(url) ?? [];
  const body = (request.body ?? '').slice(0, BODY_LIMIT);
  const address = { host: host.toLowerCase(), port, path: path.replace(/\/$/, ''), query };
  const kind = requestKind(method, address, body, request.repeated === true);
  // A webhook's path is its password.
  const shown = /hook|^api\.telegram/.test(`${address.host}${path}`) ? '/…' : path;
  return {
    kind,
    pattern: `${method} ${address.host}`,
    target: `${method} ${host}${port && `:${port}`}${shown}`,
    mayWrite: kind === 'local',
  };
}

function requestKind(
  method: string,
  { host, port, path, query }: Record<'host' | 'port' | 'path' | 'query', string>,
  body: string,
  repeated: boolean,
): Kind {
  const parts = path
    .split('/')
    .filter(
      (part) =>
        /^_?[a-z][a-z_.:-]*$/i.test(part.replace(/\.json$/, '')) &&
        !/^[a-z]{2,4}_[a-z]*[A-Z]|^(?:cus|pi|ch|sub|in|re)_/.test(part),
    );
  const last = splitWords((parts.at(-1) ?? '').replace(/\.json$/, ''));
  if (listed(method, 'GET HEAD OPTIONS')) {
    // A few services act on a GET.
    const acts = /^api\.telegram\.org\/.*\/send|\/chat\.postmessage$/i.test(host + path)
      ? 'send'
      : /domains\.create/.test(query)
        ? 'spend'
        : undefined;
    return acts ?? 'read';
  }
  const said = /graphql|gql/.test(path) ? judgeGraphql(body) : undefined;
  if (
    said === 'read' ||
    (method === 'POST' &&
      listed(last.at(-1) ?? '', QUESTIONS) &&
      !last.includes('delete') &&
      !SQL_START.test(body) &&
      !/"(?:query|sql)"\s*:\s*"(?:drop|delete|truncate)/i.test(body))
  )
    return 'read';
  const sql = SQL_START.test(body) ? body : /"(?:query|sql)"\s*:\s*"((?:drop|delete|truncate)[^"]*)/i.exec(body)?.[1];
  if (isLocalHost(host) && !host.startsWith('$')) {
    const deletes = method === 'DELETE' || last.includes('delete') || (sql !== undefined && judgeSql(sql) === 'wipe');
    return deletes && listed(port, DATA_PORTS) ? 'wipe' : 'local';
  }
  if (said) return said;
  if (sql) return judgeSql(sql);
  const ruled = hostRules().find(([pattern]) => pattern.test(`${host}${path}`.toLowerCase()))?.[1];
  if (/\b[sr]k_test_|STRIPE_TEST|TEST_(?:SECRET_)?KEY/.test(body) || ruled === 'external') return 'external';
  if (method === 'DELETE') return judgeWords(['delete', ...last], true) ?? 'destroy';
  if (ruled) return ruled;
  if (METERED_HOSTS.test(host)) return repeated ? 'spend' : 'external';
  if (/^\$\w*(?:slack|discord|teams|chat|webhook)/.test(host)) return 'send';
  if (/"?(?:draft"?\s*[:=]\s*true|status"?\s*[:=]\s*"?draft)/.test(body)) return 'draft';
  if (/"attendees"\s*:\s*\[\s*[{"]/.test(body)) return 'send';
  if (/^api\.github\.com$/.test(host) && /\bprivate\W{1,3}false|\bvisibility\W{1,3}public/.test(body)) return 'share';
  if (path.includes('/git/refs') && /force\W{1,3}true/.test(body)) return 'rewrite';
  return judgePath(
    method,
    parts.slice(-2).map((part) => splitWords(part.replace(/\.json$/, ''))),
  );
}

/** `POST /invoices/7/send` names its verb; `POST /invoices` leaves it to the method. */
function judgePath(method: string, [first = [], second]: string[][]): Kind {
  const [parent, last] = second ? [first, second] : [[], first];
  const implied = method === 'POST' ? 'create' : 'update';
  const named =
    last.some(isVerb) ||
    last.some((word) => listed(word, 'refund capture charge deploy share invite reply rollback transfer promote'));
  const words = named ? [...last, ...parent] : [implied, ...last];
  const kind = judgeWords(words, true) ?? 'external';
  // In `PUT /collaborators/octocat` the last part is a name.
  const byParent = named || isHeavy(kind) || method === 'POST' ? undefined : judgeWords([implied, ...parent], true);
  return isHeavy(byParent) ? (byParent as Kind) : kind;
}

export function judgeGraphql(body: string): Kind {
  const at = body.search(/\bmutation\b/);
  if (at < 0) return /[{]/.test(body) ? 'read' : 'external';
  const fields = body.slice(body.indexOf('{', at)).matchAll(/\b(\w{1,80}) ?\(/g);
  return heaviest(['external', ...[...fields].map(([, name = '']) => judgeWords(splitWords(name), true))]) as Kind;
}
