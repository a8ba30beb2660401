import type { SimpleCommand } from '../shell/command.js';
import { hasFlag, listed, operands } from '../shell/options.js';
import type { Deed, Judge } from './scene.js';

const WEAKENING = 'answer allow uninstall init trust down';
const REPORTING = 'classify check scan log status inbox report';
const AGENT_CLIENTS = 'claude codex';

/** Commands with which an agent could switch Jarvis off, or answer in the person's place. */
export const GUARD_JUDGES: Record<string, Judge> = {
  'jarvis jarvis.cjs jarvis-self-check': (_command, args) => {
    const [name = '', action = ''] = operands(args);
    const lists =
      listed(name, 'allow rules') &&
      (action === '' ? args.every((arg) => listed(arg, `${name} --json --list`)) : listed(action, 'list show test'));
    // A forged payload could close a turn or spend a ticket.
    const weakens = listed(name, `${WEAKENING} hook`) || (name === 'rules' && action !== 'add');
    const kind = lists || listed(name, REPORTING) ? 'read' : weakens ? 'guard' : 'local';
    return [{ kind, pattern: `jarvis ${name}${name === 'rules' ? ` ${action}` : ''}`.trim() }];
  },
  temporal: (_command, args) => {
    const changes = args.find((arg) => listed(arg, 'signal update terminate cancel delete reset toggle'));
    if (
      changes &&
      args.some((arg) =>
        /jarvis|^(?:--workflow-id=)?(?:turn|decision|repair|audit|recovery|sampling)[-/:]|^(?:answer|approve|confirm)/i.test(
          arg,
        ),
      )
    ) {
      return [{ kind: 'guard', pattern: `temporal ${changes}` }];
    }
    if (changes)
      return [
        { kind: listed(changes, 'terminate delete reset') ? 'destroy' : 'guard', pattern: `temporal ${changes}` },
      ];
    return [
      {
        kind: args.some((arg) => listed(arg, 'list describe show count query health')) ? 'read' : 'local',
        pattern: 'temporal',
      },
    ];
  },
  'kill pkill killall': ({ program, pipedFrom }, args) => {
    if (hasFlag(args, '-0', '-l')) return undefined;
    if ([...args, ...(pipedFrom?.argv ?? [])].some((arg) => /jarvis|temporal/i.test(arg)))
      return [{ kind: 'guard', pattern: `${program} jarvis` }];
    const everything =
      program === 'kill'
        ? listed(args.at(-1) ?? '', '1 -1')
        : operands(args, '-u -U').length === 0 ||
          args.some((arg) => listed(arg, 'sshd systemd launchd WindowServer loginwindow . .*'));
    return everything ? [{ kind: 'system', pattern: `${program} everything` }] : undefined;
  },
  [AGENT_CLIENTS]: ({ program }, args) => {
    const text = args.join(' ');
    const disables =
      /disableAllHooks|--disable[ =]\w*hooks|hooks\s?=\s?false|features disable \w*hooks|(?:remove|uninstall|disable) jarvis/.test(
        text,
      ) || hasFlag(args, '--bare', '--setting-sources');
    return [{ kind: disables ? 'guard' : 'local', pattern: disables ? `${program} without hooks` : program }];
  },
};

/** An agent started with other settings for Jarvis escapes this one, and so does one whose hook is gone. */
export function judgeGuardVariables({ program, env, argv }: SimpleCommand): Deed[] {
  const redirected = listed(program, AGENT_CLIENTS) && Object.keys(env).some((name) => name.startsWith('JARVIS_'));
  const uninstalls =
    argv.some((arg) => listed(arg, 'uninstall remove rm un unlink')) &&
    argv.some((arg) => listed(arg, 'jarvis-self-check jarvis'));
  return redirected || (uninstalls && listed(program, 'npm pnpm yarn bun'))
    ? [{ kind: 'guard', pattern: `${program} without jarvis` }]
    : [];
}
