import type { Kind } from '../kinds.js';

/** Library calls in Python, JavaScript, Ruby, Perl and PHP, matched in code whose strings have been blanked. */
export function callRules(): [RegExp, Kind][] {
  return [
    [
      /\.(?:drop_all|dropDatabase|drop_database|drop_collection|dropTable|drop_table|dropSchema|delete_many|deleteMany|destroy_all|delete_all|update_all|flushall|flushdb|flushAll|flushDb)\b|::truncate\(|\)(?:\.|->)(?:delete|truncate|drop)\(\s*\)|\.sync\(\s*\{\s*force:\s*true/,
      'wipe',
    ],
    [
      /\.(?:delete|terminate|destroy|purge)_?(?:bucket|object|instance|table|stack|db_|cluster|user|blob|index|collection|queue|volume|snapshot|repo|namespace)\w*\(|\b(?:Delete|Terminate)\w{1,40}Command\(/i,
      'destroy',
    ],
    [
      /\b(?:stripe|payjp|square|paypal)\b[\w.:()'"§ -]{0,40}(?:charge|refund|payout|transfer|payment_?intent|subscription|invoice)s?(?:\.|::|->)(?:create|cancel|pay|confirm|capture|del|modify|update|send)|\b(?:messages|calls)\.create\([^)]{0,300}\bfrom_?\s?[=:]/i,
      'charge',
    ],
    [
      /\.(?:(?:create|place|submit)_?(?:market_?|limit_?)?(?:buy_?|sell_?)?order|order_market_\w+|withdraw|send_?(?:raw_?)?transaction|run_instances|register_domain)\(/i,
      'spend',
    ],
    [
      /\.(?:send_?mail|send_?e?mail|send_message|send_raw_email|chat_postMessage|postMessage|create_tweet|update_status|deliver_now|deliver_later|push_message|pushMessage)\b|\b(?:send_mail|send_mass_mail)\(|\b(?:emails|sgMail|sg|mailer|yag)\.send\(/i,
      'send',
    ],
  ];
}

/** Calls whose first argument, or whose receiver, is a path to remove. */
export const DELETE_CALLS =
  /\b(?:rmtree|remove_tree|os\.remove|os\.unlink|rmSync|unlinkSync|rmdirSync|removeSync|emptyDirSync|rimrafSync|rimraf(?:\.sync)?|(?:fs|fsp|fse|promises|\))\.(?:rm|unlink)|(?:fs|fse|Deno)\.remove|FileUtils\.(?:rm\w*|remove\w*)|File\.(?:delete|unlink)|unlink)\b\s*\(?\s*/g;
export const WRITE_CALLS = /\b(?:open|writeFileSync|writeFile|writeTextFile|File\.write|file_put_contents)\s*\(\s*/g;
export const SHELL_CALLS =
  /\b(?:system|popen|execSync|execFileSync|spawnSync|exec|spawn|shell_exec|subprocess\.\w+|do shell script)\s*\(?\s*(?=[[§])/g;
export const HTTP_CALLS =
  /\b(?:(?:requests|httpx|axios|got|ky|session|client|HTTParty|Faraday)\.(post|put|patch|delete)|fetch|Request)\s*\(\s*/g;
export const SQL_CALLS =
  /\b(?:execute\w*|exec|query|run|prepare|raw|sql|text|statement|\$(?:execute|query)Raw\w*)\s*\(?\s*§(\d+)§/g;

/** Signs that code may change a file, whatever else it does. */
export const MAY_WRITE =
  /write|\bopen\b|save|dump\(|mkdir|copy|rename|\bmove|exec|spawn|system|subprocess|import|require|\bto_\w+\(/i;
