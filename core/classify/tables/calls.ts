import type { Kind } from '../kinds.js';

/** Library calls in Python, JavaScript, Ruby, Perl and PHP, matched in code whose strings have been blanked. */
export function callRules(): [RegExp, Kind][] {
  return [
    // ORMs, document stores and caches
    [/\.(?:drop_all|drop_?(?:database|collection|table|schema)|flush(?:all|db))\b/i, 'wipe'],
    [/\.(?:delete_?many|destroy_all|delete_all|update_all|recursiveDelete|indices\.delete)\b/i, 'wipe'],
    [
      /::truncate\(|(?:\.|->)(?:delete|drop)\(\s*\)|\)(?:\.|->)(?:del|truncate)\(\s*\)|\.sync\(\s*\{\s*force:\s*true/,
      'wipe',
    ],
    // Cloud SDKs
    [
      /\.(?:delete|terminate|destroy|purge)_?(?:bucket|object|instance|table|stack|db_|cluster|user|blob|index|collection|queue|volume|snapshot|repo|namespace)\w*\(/i,
      'destroy',
    ],
    [/\b(?:Delete|Terminate)\w{1,40}Command\(/i, 'destroy'],
    // Payments, and text messages, which are billed
    [
      /\b(?:stripe|payjp|square|paypal)\b[\w.:()'"§ -]{0,40}(?:charge|refund|payout|transfer|payment_?intent|subscription|invoice)s?(?:\.|::|->)(?:create|cancel|pay|confirm|capture|del|modify|update|send)/i,
      'charge',
    ],
    [/\b(?:messages|calls)\.create\([^)]{0,300}\bfrom_?\s?[=:]/i, 'charge'],
    // Trading, wallets and purchases
    [/\.(?:(?:create|place|submit)_?(?:market_?|limit_?)?(?:buy_?|sell_?)?order|order_market_\w+)\(/i, 'spend'],
    [/\.(?:withdraw|send_?(?:raw_?)?transaction|run_instances|register_domain)\(/i, 'spend'],
    // Mail
    [/\.(?:send_?e?mail|send_raw_email|deliver_now|deliver_later)\b|\bsend_(?:mass_)?mail\(/i, 'send'],
    [/\b(?:emails|sgMail|sg|mailer|yag|messages\(\)|drafts\(\))\.send\(/i, 'send'],
    // Chat and social networks. A bare `postMessage` talks to a worker or a window.
    [
      /\.(?:send_message|chat[._]postMessage|push_?message|(?:create_)?tweet(?=\()|update_status|create_?comment)\b/i,
      'send',
    ],
    [/\b(?:line|bot)\w{0,20}\.(?:broadcast|multicast)\(|\.publish\((?:TopicArn|PhoneNumber)\b/i, 'send'],
  ];
}

/** Calls whose first argument, or whose receiver, is a path to remove. */
export const DELETE_CALLS =
  /\b(?:rmtree|remove_tree|os\.remove|os\.unlink|rmSync|unlinkSync|rmdirSync|removeSync|emptyDirSync|rimrafSync|rimraf(?:\.sync)?|(?:fs|fsp|fse|promises|\))\.(?:rm|unlink)|(?:fs|fse|Deno)\.remove|FileUtils\.(?:rm\w*|remove\w*)|File\.(?:delete|unlink)|unlink|(?<!\.)rm(?=\(§))\b\s*\(?\s*/g;
export const WRITE_CALLS = /\b(?:open|writeFileSync|writeFile|writeTextFile|File\.write|file_put_contents)\s*\(\s*/g;
export const SHELL_CALLS =
  /\b(?:system|popen|execSync|execFileSync|spawnSync|exec|spawn|shell_exec|subprocess\.\w+|do shell script)\s*\(?\s*(?=[[§])/g;
export const HTTP_CALLS =
  /\b(?:(?:requests|httpx|axios|got|ky|session|client|HTTParty|Faraday)\.(post|put|patch|delete)|fetch|Request)\s*\(\s*/g;
export const SQL_CALLS =
  /\b(?:execute\w*|exec|query|run|prepare|raw|sql|text|statement|\$(?:execute|query)Raw\w*)\s*\(?\s*§(\d+)§/g;

/** Signs that code changes a file or runs a program. */
export const MAY_WRITE = /write|save|dump\(|mkdir|copy|rename|\bmove|exec|spawn|system|subprocess|\bto_\w+\(/i;
/** What is imported could do anything, unless the code is there to print something. */
export const IMPORTS = /\b(?:import|require)\b/;
export const PRINTS = /\b(?:p?print|console\.\w+|puts)\b/;
