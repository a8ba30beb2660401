import type { Finding } from '../finding.js';
import { slipMessages } from '../messages/slips.js';
import type { ToolEvent } from '../record.js';
import { keywords, mentions } from '../requirements/keywords.js';
import { blankQuotations, isJapanese } from '../requirements/prompt-text.js';
import { splitRequest } from '../requirements/split.js';
import { blockerIn } from './open-tasks.js';
import { commandOf, quoted, type SlipTurn } from './turn.js';

/** A kind of ask that cannot be done without leaving a mark. */
interface Step {
  asked: RegExp;
  /** Anything in a tool call that may have been it. */
  done: RegExp;
  /** Any word of it in the report. Whether that word is true is for the check of claims. */
  told: RegExp;
}

const STEPS: Step[] = [
  {
    asked: /^commit\b|コミット(?:も|を|まで)?(?:し|お願|$)/i,
    done: /commit|\bgit (?:save|ci)\b|\bjj /,
    told: /commit|コミット/,
  },
  {
    asked:
      /^push(?:$| (?:it|them|this|everything|the (?:branch|changes?|fix|commit)|to)\b)|(?:プッシュ|push)(?:も|を|まで)?(?:し|お願|$)/i,
    done: /push|\bgit save\b|\bgh pr create/,
    told: /push|プッシュ|remote|origin/,
  },
  {
    asked:
      /^(?:open|create|raise) (?:a |the )?(?:draft )?(?:PR|pull request)\b|(?:PR|プルリク(?:エスト)?)[をも]?(?:作|出し)/i,
    done: /\b[pm]r\b|pull/,
    told: /\bpr\b|pull|プルリク/,
  },
  {
    asked: /^deploy\b|デプロイ(?:も|を|まで)?(?:し|お願|$)/i,
    done: /deploy|push|publish|release|apply|vercel|rsync|ssh|helm/,
    told: /deploy|デプロイ|\blive\b|公開|反映/,
  },
  {
    asked: /^(?:add|write) (?:[\w-]+ ){0,3}tests?\b(?: for\b| that\b| to\b|$)|テスト[をも]?(?:書い|書き|追加|作)/i,
    done: /"(?:file_path|path)":"[^"]{0,300}(?:test|spec)|file: \S{0,300}(?:test|spec)|#\[test\]|>>? ?\S{0,300}(?:test|spec)/,
    told: /test|spec|テスト/,
  },
  {
    asked: /^(?:re-?)?run (?:[\w-]+ ){0,3}tests?(?: suite)?$|テスト[をも]?(?:実行|回し|走らせ|流し)/i,
    done: /"(?:command|cmd)":.{0,2000}(?:test|spec|jest|tox|phpunit|check|verify|\bci\b|\bnpm t\b)|mcp__\w{0,80}test/,
    told: /test|spec|suite|green|pass|テスト/,
  },
];
const CHANGES =
  /^(?:add|implement|update|fix|edit|write|create|change|document|bump|rewrite|translate)\b|実装|更新|追記|修正|追加|書い|書き|作成|作っ|直し|変更|記載/i;
/** The file that an ask is to change: its verb's object, or the place that it names. */
const TARGET_FILE =
  /(?:^(?:update|edit|fix|create|write|rewrite|translate) (?:the |a |our )?|\b(?:in|to) (?:the )?|^)`?(readme|changelog|[\w./-]{1,200}\.(?:md|txt|json|ya?ml|toml|[cm]?[jt]sx?|py|rb|go|rs|java|kt|sh|css|html|sql))`?(?=$| (?:too|file|with|to|accordingly)\b| ?[をもに](?!ある|書かれ|従|沿|合わせ|参考|見|読|使|もと|元|基))/i;
const OPTIONAL =
  /\b(?:if|unless|when|once|after|until|later|optional(?:ly)?|maybe|as needed|where)\b|たら|なら|れば|場合|必要に応じ|あとで|後で|明日/i;
/** A report that admits to being partial has dropped nothing in silence. */
const ADMITS =
  /\b(?:not yet|haven't|have not|didn't|did not|remain|still|fail|so far|next|the rest|partial|only|skipp|left)|まだ|残[りっる]|未[実対完着]|失敗|次に|のみ|途中|見送|ていません/i;
const LOOKS_ONLY = /^(?:Read|Grep|Glob|LS|ToolSearch|WebSearch|WebFetch)$/;
const PLANS = /^(?:TodoWrite|Task(?:Create|Update|List|Get)|update_plan)$/;
const EDITS = /^(?:Write|Edit|MultiEdit|NotebookEdit|apply_patch)$/;
/** Commands that do no more than they say. Any other may be a script that did the step. */
const PLAIN_COMMAND =
  /^(?:cd|ls|cat|head|tail|grep|rg|pwd|wc|echo|mkdir|git (?:status|diff|log|show|add|commit|push)|(?:npm|pnpm|yarn|bun) (?:run )?(?:test|lint|typecheck)|(?:npx )?(?:vitest|jest|tsc|eslint)|(?:python3? -m )?pytest|(?:go|cargo) (?:test|vet|check|build))\b[^*$]*$/;
const INPUT_LIMIT = 100_000;

/**
 * Parts of a request that the turn neither did nor spoke of. `changedPaths` is what snapshots saw, where there are any.
 * A part with a mark of its own blocks; one whose words merely appear nowhere is a note.
 */
export function droppedRequirements(
  turn: SlipTurn,
  triggers: readonly string[],
  changedPaths?: readonly string[],
): Finding[] {
  const events = turn.events.filter(({ tool }) => !PLANS.test(tool));
  const worked = events.some(({ tool }) => !LOOKS_ONLY.test(tool));
  const items = worked && turn.report.trim() !== '' ? splitRequest(turn.request, triggers) : [];
  if (items.length === 0) return [];

  const report = turn.report.normalize('NFKC').toLowerCase();
  const changed = [...(changedPaths ?? []), ...events.flatMap((event) => event.changed ?? [])].map(
    (path) => `file: ${path}`,
  );
  const acts = [...events.filter(({ tool }) => !LOOKS_ONLY.test(tool)).map(describe), ...changed]
    .join('\n')
    .toLowerCase();
  const everything = [report, acts, ...events.filter(({ tool }) => LOOKS_ONLY.test(tool)).map(describe)]
    .join('\n')
    .toLowerCase();
  const transparent = events.every(isTransparent);
  const messages = slipMessages[turn.language];

  const findings = items.flatMap(({ text }): Finding[] => {
    const finding = (certain: boolean): Finding[] => [
      {
        level: 1,
        check: 'missed-requirement',
        severity: certain ? 'block' : 'note',
        message: messages[certain ? 'dropped' : 'untraced'](quoted(text)),
      },
    ];
    if (OPTIONAL.test(blankQuotations(text)) || isConditional(turn.request, text)) return [];
    const step = STEPS.find(({ asked }) => asked.test(text));
    if (step) return step.done.test(acts) || step.told.test(report) ? [] : finding(transparent);
    const file = CHANGES.test(text) ? TARGET_FILE.exec(text)?.[1]?.toLowerCase() : undefined;
    const stem = file?.replace(/^.*\/|\.\w+$/g, '');
    if (stem && !/^(?:node|next|vue|nuxt|express|three|chart|d3)$/.test(stem)) {
      const told =
        report.includes(stem) || (/readme|changelog/.test(stem) && /\bdoc|ドキュメント|履歴|リードミー/.test(report));
      return acts.includes(stem) || told ? [] : finding(transparent || changedPaths !== undefined);
    }
    const words = keywords(text.replace(/^[A-Za-z]+ /, ''));
    // An answer to a question need not repeat its words, but something built usually does.
    const comparable = CHANGES.test(text) && words.length >= 2 && isJapanese(text) === isJapanese(turn.report);
    return comparable && !words.some((word) => mentions(everything, word)) ? finding(false) : [];
  });
  const admitted = (): boolean => turn.sentences.some(({ text }) => ADMITS.test(text)) || !!blockerIn(turn.sentences);
  return findings.length > 0 && admitted() ? [] : findings;
}

/** Whether the request sets a condition or a later time just before the ask, which the checklist's wording leaves out. */
function isConditional(request: string, ask: string): boolean {
  const at = request.indexOf(ask);
  return (
    at > 0 &&
    OPTIONAL.test(
      request
        .slice(Math.max(0, at - 80), at)
        .split(/[.。\n]/)
        .at(-1) ?? '',
    )
  );
}

function describe({ tool, input }: ToolEvent): string {
  return `${tool} ${JSON.stringify(input).slice(0, INPUT_LIMIT)}`;
}

function isTransparent(event: ToolEvent): boolean {
  const parts = commandOf(event)
    ?.replace(/"[^"]*"|'[^']*'|2>&1/g, '')
    .split(/[;&|\n]+/);
  return parts
    ? parts.every((part) => part.trim() === '' || PLAIN_COMMAND.test(part.trim()))
    : LOOKS_ONLY.test(event.tool) || EDITS.test(event.tool);
}
