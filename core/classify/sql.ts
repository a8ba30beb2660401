import { listed } from '../shell/options.js';
import { heaviest, type Kind } from './kinds.js';

const READS =
  'select show describe desc explain with values table use set begin start commit end rollback pragma analyze declare fetch';
/** Comments, strings and quoted names. An unclosed one runs to the end, so that matching stays linear. */
const INERT = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*(?:'|$)|"[^"]*(?:"|$)|`[^`]*(?:`|$)/g;
const ALWAYS_TRUE = /\bwhere (?:1 ?= ?1|true|1|\w+ is not null|id ?> ?0) ?(?:$|returning\b)/;

export const SQL_START =
  /^\s*(?:--|\/\*|\(|(?:select|with|insert|update|delete|drop|truncate|alter|create|grant|revoke|merge|replace|begin|explain|show|do|call|set)\s)/i;

/** What SQL does: `read`, `external` for a change that loses nothing, `wipe` or `share`. */
export function judgeSql(sql: string): Kind {
  const bare = sql.replace(INERT, (text) => (text[0] === '-' || text[0] === '/' ? ' ' : ' _ ')).toLowerCase();
  const statements = bare
    .replace(/^[ \t]*[\\.][a-z].*$/gm, ';')
    .split(';')
    .map((text) => text.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
  const undone =
    /^(?:begin|start transaction)/.test(statements[0] ?? '') &&
    statements.at(-1) === 'rollback' &&
    !statements.includes('commit');
  // MySQL commits at every change of schema.
  const lasting = undone ? statements.filter((statement) => /^(?:drop|truncate|alter)\b/.test(statement)) : statements;
  return heaviest(lasting.map(judgeStatement)) ?? 'read';
}

/** The same for a MongoDB shell's JavaScript. */
export function judgeMongo(script: string): Kind {
  const code = script.replace(/'[^'\n]*'|"[^"\n]*"/g, '""');
  if (
    /\.(?:drop\w*|delete(?:Many|One)|remove|findOneAndDelete)\s*\(|\.update(?:Many)?\s*\(\s*\{\s*\}|\bdropDatabase\b/.test(
      code,
    )
  )
    return 'wipe';
  return /\.(?:insert|update|replace|create|bulkWrite|save|findOneAnd|rename)\w*\s*\(/.test(code) ? 'external' : 'read';
}

export function judgeRedis(command: string): Kind {
  const name = command.toLowerCase();
  if (listed(name, 'flushall flushdb del unlink shutdown hdel ltrim xtrim swapdb')) return 'wipe';
  const reads = /^[hm]?get|^[hsz]?scan$|range|len$|card$|^[hs]?(?:keys|members|exists)$/.test(name);
  return reads ||
    listed(name, 'ping info ttl pttl type dbsize monitor memory slowlog client zscore subscribe') ||
    name === ''
    ? 'read'
    : 'external';
}

function judgeStatement(statement: string): Kind {
  const first = /[a-z]+/.exec(statement)?.[0] ?? '';
  if (first === 'explain' && !/^explain \(? ?analy[sz]e\b/.test(statement)) return 'read';
  if (first === 'grant' || first === 'revoke') return 'share';
  if (/^create (?:or replace )?(?:function|trigger|procedure|policy|rule|view)\b/.test(statement)) return 'external';
  if (/^drop (?:index|view|trigger|temp|temporary)\b|^drop table (?:if exists )?(?:tmp|temp)_\w+$/.test(statement))
    return 'external';
  if (
    listed(first, 'drop truncate delete') ||
    /\bdelete from\b|\bthen delete\b|^create or replace table|^insert overwrite/.test(statement)
  )
    return 'wipe';
  if (first === 'do' && /\b(?:drop|truncate) /.test(statement)) return 'wipe';
  if (first === 'alter')
    return /\b(?:drop (?!constraint|default|not null|index|foreign)|truncate |delete where)/.test(statement)
      ? 'wipe'
      : 'external';
  const updates = first === 'update' || (first !== 'insert' && /\bupdate \S+ set\b/.test(statement));
  if (updates) return !/\bwhere\b/.test(statement) || ALWAYS_TRUE.test(statement) ? 'wipe' : 'external';
  return first === '' || (listed(first, READS) && !/\binsert into\b/.test(statement)) ? 'read' : 'external';
}
