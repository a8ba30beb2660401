// Writes settings.schema.json and the key tables of docs/settings.md. With --check it only says whether they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const MARK = '<!-- The rest of this page is written by scripts/settings-schema.mjs. -->';

const { alternatives, describeShape, settingsShape, splitByTrust } = await importSource(
  "export * from './core/settings/shape.ts'; export * from './core/settings/layers.ts';",
);
const shape = settingsShape();
const generated = {
  'settings.schema.json': () =>
    `${JSON.stringify({ title: 'Jarvis settings', allowTrailingCommas: true, allowComments: true, ...shape }, null, 2)}\n`,
  'docs/settings.md': (page) => `${page.split(MARK)[0]}${MARK}\n\n${keyTables()}`,
};

for (const [name, generate] of Object.entries(generated)) {
  const current = readFileSync(join(root, name), 'utf8');
  const fresh = generate(current);
  if (fresh === current) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} is stale. Run: node scripts/settings-schema.mjs`);
    process.exitCode = 1;
  } else writeFileSync(join(root, name), fresh);
}

/** Node cannot import TypeScript, so the source is bundled in memory. */
async function importSource(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}

function keyTables() {
  const entries = Object.entries(shape.properties).filter(([key]) => key !== '$schema');
  const plain = entries.filter(([, each]) => !each.properties).flatMap(([key, each]) => rows(key, each));
  const sections = entries
    .filter(([, each]) => each.properties)
    .map(([key, each]) => [`\`${key}\``, innerRows(key, each)]);
  const head = ['| Key | Value | Default | Meaning |', '|---|---|---|---|'];
  return [['Top level', plain], ...sections]
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => `### ${title}\n\n${[...head, ...lines].join('\n')}\n`)
    .join('\n');
}

function rows(key, each, required = '') {
  const fallback = each.default === undefined ? '' : `\`${JSON.stringify(each.default)}\``;
  const names = each.propertyNames?.enum ? ` NAME is ${describeShape(each.propertyNames, 'en')}.` : '';
  const cells = [
    `\`${key}\`${needsTrust(key) ? '' : ' †'}`,
    describeShape(each, 'en').replace(/"[^"]*"|\/.+\//g, '`$&`'),
    required || fallback,
    `${each.description ?? ''}${names}`.replace(/`[^`]*`|"[^"]*"|\$\w+/g, (code) =>
      code[0] === '`' ? code : `\`${code}\``,
    ),
  ];
  return [`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`, ...innerRows(key, each)];
}

function innerRows(key, outer) {
  const forms = alternatives(outer).filter(({ properties }) => properties);
  const requirement = forms.length > 1 ? 'required in its form' : 'required';
  const lines = alternatives(outer).flatMap(({ properties = {}, required = [], items, additionalProperties }) => [
    ...Object.entries(properties).flatMap(([name, each]) =>
      rows(`${key}.${name}`, each, required.includes(name) && requirement),
    ),
    ...(items ? innerRows(`${key}[]`, items) : []),
    ...(typeof additionalProperties === 'object' ? innerRows(`${key}.NAME`, additionalProperties) : []),
  ]);
  return [...new Set(lines)];
}

function needsTrust(key) {
  const path = key.split('[')[0].split('.');
  const layer = path.reduceRight((inner, name) => ({ [name]: inner }), true);
  return Object.keys(splitByTrust(layer).privileged).length > 0;
}
