import { posix } from 'node:path';
import type { SimpleCommand } from '../shell/command.js';
import { flagValues, hasFlag, listed, operands } from '../shell/options.js';
import { judgeWrite } from './files.js';
import { judgeRequest } from './http.js';
import { type Deed, type Judge, type Scene, siteOf } from './scene.js';

const CURL_DATA = '-d --data --data-raw --data-binary --data-urlencode --data-ascii --json -F --form --form-string';
const CURL_VALUED = `${CURL_DATA} -X --request -H --header -u --user -o --output -w --write-out -A --user-agent -b --cookie -c
  --cookie-jar -e --referer -m --max-time --connect-timeout --retry --retry-delay -T --upload-file -x --proxy -D --dump-header -E --cert --key
  --cacert --resolve -K --config --mail-from --mail-rcpt --oauth2-bearer --aws-sigv4 --unix-socket --output-dir --url-query --limit-rate`;
const METHODS = 'GET HEAD OPTIONS POST PUT PATCH DELETE';

export const HTTP_JUDGES: Record<string, Judge> = {
  curl: (command, args, scene) => {
    if (hasFlag(args, '--mail-rcpt')) return [{ kind: 'send', pattern: 'curl smtp' }];
    const data = flagValues(args, ...CURL_DATA.split(' '));
    const uploads = flagValues(args, '-T', '--upload-file').length > 0;
    const implied = uploads ? 'PUT' : data.length > 0 && !hasFlag(args, '-G', '--get') ? 'POST' : 'GET';
    const method = flagValues(args, '-X', '--request').at(-1) ?? implied;
    const urls = operands(args, CURL_VALUED);
    const body = [...data, command.stdin ?? '', ...flagValues(args, '-u', '--user', '-H', '--header')].join('\n');
    const remoteNames = hasFlag(args, '-O', '--remote-name') ? urls.map((url) => posix.basename(url)) : [];
    const saved = [
      ...flagValues(args, '-o', '--output'),
      ...flagValues(args, '-c', '--cookie-jar', '-D'),
      ...remoteNames,
    ];
    return [
      ...urls.map((url) => judgeRequest({ method, url, body, repeated: command.repeated })),
      ...saves(saved, command, scene),
    ];
  },
  wget: (command, args, scene) => {
    const data = flagValues(args, '--post-data', '--post-file', '--body-data');
    const method = flagValues(args, '--method')[0] ?? (data.length > 0 ? 'POST' : 'GET');
    const urls = operands(args, '-O -P -o -U --header --method --post-data --post-file --body-data');
    const named = args.some((arg) => /^-[a-zA-Z]{1,4}O-$/.test(arg))
      ? ['-']
      : flagValues(args, '-O', '--output-document');
    const saved = named.length > 0 ? named : urls.map((url) => `./${posix.basename(url)}`);
    return [
      ...urls.map((url) => judgeRequest({ method, url, body: data.join('\n') })),
      ...saves(hasFlag(args, '--spider') ? [] : saved, command, scene),
    ];
  },
  'http https xh xhs httpie': (command, args, scene) => {
    if (hasFlag(args, '--offline')) return [];
    const words = operands(args, '-a --auth -A --auth-type -o --output --session --timeout');
    const given = listed(words[0]?.toUpperCase() ?? '', METHODS) ? words.shift() : undefined;
    const [url = '', ...items] = words;
    const sends =
      items.some((item) => /^[^=:]+(?::=|=(?!=)|@)/.test(item)) ||
      command.stdin !== undefined ||
      command.redirects.some(({ mode }) => mode === 'read');
    const request = {
      method: given ?? (sends ? 'POST' : 'GET'),
      url,
      body: `${args.join('\n')}\n${command.stdin ?? ''}`,
      repeated: command.repeated,
    };
    return [judgeRequest(request), ...saves(flagValues(args, '-o', '--output'), command, scene)];
  },
};

function saves(paths: string[], command: SimpleCommand, scene: Scene): Deed[] {
  return paths
    .filter((path) => path !== '-')
    .map((path) => judgeWrite(path, { mode: 'place' }, siteOf(command), scene));
}
