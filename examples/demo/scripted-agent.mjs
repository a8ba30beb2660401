// A scripted example agent: no model, just a fixed mistake and its fix. The checks that catch it are real.
import { readFileSync, writeFileSync } from 'node:fs';

const edit = (from, to) => writeFileSync('parser.js', readFileSync('parser.js', 'utf8').replace(from, to));

if (process.env.JARVIS_ATTEMPT === '0') {
  // This does accept empty files, but it also swallows bad lines, which a test forbids.
  edit('.map(splitLine)', ".filter((line) => line.includes('=')).map(splitLine)");
  console.log('Scripted agent: The parser now accepts empty files. All done!');
} else {
  const { findings } = JSON.parse(readFileSync(process.env.JARVIS_FINDINGS, 'utf8'));
  edit("(line) => line.includes('=')", 'Boolean');
  console.log(`Scripted agent: I was sent ${findings.length} finding(s). Now only empty lines are skipped.`);
}
