import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isSecretName, maskSecrets, maskValue } from '../../core/secrets.js';

// Put together here, so that no scanner takes this file for a leak.
const body = 'a1B2c3D4'.repeat(5);
const PREFIXES = `sk- sk-ant-api03- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- glptt- xoxb- xapp- AIza ya29. GOCSPX-
  sk_live_ rk_test_ whsec_ npm_ hf_ pypi-AgE hvs. xai- SG.${body}.`;
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

describe('maskSecrets', () => {
  it.each(PREFIXES.split(/\s+/))('masks a token that starts with %s', (prefix) => {
    expect(maskSecrets(`use ${prefix}${body}, then`)).toBe('use ***, then');
    expect(maskSecrets(JSON.stringify(`line\n${prefix}${body}`))).toBe('"line\\n***"');
  });

  it.each([
    [`id AKIA${'A1'.repeat(8)}`, 'id ***'],
    [`ASIA${'A1'.repeat(8)} AGE-SECRET-KEY-1${'Q2'.repeat(29)}`, '*** ***'],
    [`eyJ${body}.eyJ${body}.${body}`, '***'],
    [`${pem('BEGIN')}\n${body}\n${body}\n${pem('END')}\nafter`, `${pem('BEGIN')}***${pem('END')}\nafter`],
    [`${pem('BEGIN')}\n${body}\n${body}`, `${pem('BEGIN')}***`],
    ['psql postgres://app:p@ss!w0rd@db.example.com/shop', 'psql postgres://app:***@db.example.com/shop'],
    ['redis://:hunter2@cache:6379', 'redis://:***@cache:6379'],
    ['curl -H "Authorization: Bearer abcdef" x', 'curl -H "Authorization: Bearer ***" x'],
    ['{"Authorization": "Basic dXNlcg=="}', '{"Authorization": "Basic ***"}'],
    ["curl -H 'X-Api-Key: abcdef' x", "curl -H 'X-Api-Key: ***' x"],
    ['curl -u me:hunter2 x', 'curl -u me:*** x'],
    ['mysql -u root -phunter2 shop', 'mysql -u root -p*** shop'],
    ['DB_PASSWORD=hunter STRIPE_KEY="a b" npm start', 'DB_PASSWORD=*** STRIPE_KEY="***" npm start'],
    ['export PGPASSWORD=a.b(c\r\nPORT=80', 'export PGPASSWORD=***\r\nPORT=80'],
    ['login --password hunter --token=abc --user me', 'login --password *** --token=*** --user me'],
    ['{"client_secret":"a\\"b","name":"x"}', '{"client_secret":"***","name":"x"}'],
    ['-d "{\\"password\\":\\"hunter\\"}"', '-d "{\\"password\\":\\"***\\"}"'],
    ['db:\n  password: hunter\n  port: 5432', 'db:\n  password: ***\n  port: 5432'],
    ["const apiKey = 'abc';", "const apiKey = '***';"],
    ['aws_secret_access_key = wJalr/K7MDENG', 'aws_secret_access_key = ***'],
    ['https://x.example/a?access_token=abc&page=2', 'https://x.example/a?access_token=***&page=2'],
    ['//registry.example.com/:_authToken=abc-123', '//registry.example.com/:_authToken=***'],
    [`https://hooks.slack.com/services/T0/B0/${body}`, 'https://hooks.slack.com/services/***'],
    ['パスワードは hunter22 です', 'パスワードは *** です'],
    ['The password is hunter22.', 'The password is ***'],
  ])('masks %j', (text, masked) => {
    expect(maskSecrets(text)).toBe(masked);
    expect(maskSecrets(masked)).toBe(masked);
  });

  it.each([
    'git revert 3f786850e387550fdab836ed7e6dc881de23001b',
    'src/auth/token.ts:12:3 and /home/dev/secrets/password.txt',
    'const token = await getToken(user);',
    'const password = req.body.password;',
    'function login(password: string, token?: string) {}',
    'interface A {\n  token: Token;\n  secret: Uint8Array;\n  password: string\n}',
    'client = Client(api_key=api_key, token=self.token)',
    'if (token === other || password == "") return;',
    'API_KEY = os.environ["API_KEY"]',
    'GITHUB_TOKEN=$GITHUB_TOKEN gh pr list; TOKEN=$(cat f); TOKEN="${X}"',
    'token: ${{ secrets.GITHUB_TOKEN }}',
    'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/@me',
    'max_tokens=4096 TOKEN_FILE=/run/token PWD=/home/dev pageToken=abc',
    'grep "API_KEY=" .env',
    'docker login --password-stdin registry.example.com; mkdir -p out',
    'Pass the --token flag. The password: it must be long. Unexpected token: expected a comma',
    'fetch(url, { credentials: "include" })',
    'task-management-system-overview-2024 and sk-learn',
    'git@example.com:shop/api.git ssh://git@example.com:22/a',
    "calendar.delete_event(eventId='evt_1')",
  ])('leaves %j alone', (text) => expect(maskSecrets(text)).toBe(text));

  it('never lets a token through, whatever stands around it', () => {
    fc.assert(
      fc.property(
        fc.string(),
        fc.string(),
        (before, after) => !maskSecrets(`${before} ghp_${body} ${after}`).includes(body),
      ),
      { seed: 1 },
    );
  });
});

describe('maskValue', () => {
  it('masks secret fields whole and other text by its shape, in a copy', () => {
    const value = {
      password: 'two words',
      credentials: { user: 'me', pin: 1234, on: true },
      env: [
        { name: 'API_KEY', value: 'x' },
        { name: 'PORT', value: '80' },
      ],
      argv: ['login', '--token', 'abc', 'now'],
      command: 'TOKEN=abc make',
      max_tokens: 5,
    };
    expect(maskValue(value)).toEqual({
      password: '***',
      credentials: { user: '***', pin: '***', on: true },
      env: [
        { name: 'API_KEY', value: '***' },
        { name: 'PORT', value: '80' },
      ],
      argv: ['login', '--token', '***', 'now'],
      command: 'TOKEN=*** make',
      max_tokens: 5,
    });
    expect(value.password).toBe('two words');
  });

  it('cuts nesting that would overflow the stack', () => {
    const deep = JSON.parse(`${'['.repeat(5000)}${']'.repeat(5000)}`);
    expect(JSON.stringify(maskValue(deep))).toBe(`${'['.repeat(64)}"***"${']'.repeat(64)}`);
  });
});

describe('isSecretName', () => {
  const secret =
    'ANTHROPIC_API_KEY AWS_SECRET_ACCESS_KEY GH_TOKEN PGPASSWORD MYSQL_PWD DB_PASS SECRET_KEY_BASE API_KEY_2 clientSecret x-api-key SENTRY_DSN SLACK_WEBHOOK_URL';
  const plain =
    'PATH PWD OLDPWD HOME SSH_AUTH_SOCK GIT_AUTHOR_NAME TOKENIZERS_PARALLELISM MAX_TOKENS PASSWORD_FILE PUBLIC_KEY key pass sortKey nextPageToken';
  it.each(secret.split(' '))('%s is secret', (name) => expect(isSecretName(name)).toBe(true));
  it.each(plain.split(' '))('%s is not', (name) => expect(isSecretName(name)).toBe(false));
});

it.each([
  ['\u001b[01;31m\u001b[Kghp_abcdefghijklmnop1234\u001b[m', '***'],
  ['\u001b[1mAPI_KEY\u001b[0m=abcdef123456', 'API_KEY=***'],
  ['-ghp_abcdefghijklmnop1234', '-***'],
  ['next=%2F%3Ft%3Dghp_abcdefghijklmnop1234', 'next=%2F%3Ft%3D***'],
  ['<password>hunter22</password>', '<password>***</password>'],
  ['<key>API_TOKEN</key>\n\t<string>abc123</string>', '<key>API_TOKEN</key>\n\t<string>***</string>'],
  ['machine example.com login me password hunter', 'machine example.com login me password ***'],
  ['aws configure set aws_secret_access_key wJalrXU7K', 'aws configure set aws_secret_access_key ***'],
  ['gh secret set DEPLOY --body abc123', 'gh secret set DEPLOY --body ***'],
  ['ENV API_TOKEN abc123def', 'ENV API_TOKEN ***'],
  ['set -gx API_TOKEN abc123def', 'set -gx API_TOKEN ***'],
  ['Server=a;Pwd=hunter22;', 'Server=a;Pwd=***;'],
  ['パスワード＝hunter22', 'パスワード＝***'],
  ['\u001b[32m3 passed\u001b[0m', '\u001b[32m3 passed\u001b[0m'],
  ['Please set GITHUB_TOKEN before running', 'Please set GITHUB_TOKEN before running'],
  ['<password>$(PASSWORD)</password>', '<password>$(PASSWORD)</password>'],
])('%j is logged as %j', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});
