// npm run load -- [agents] [history]. Checks that nothing is lost under load, and that no hook slows as history grows.
import { crowd } from './load/crowd.mjs';
import { history } from './load/history.mjs';

const parts = { agents: crowd, history };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  for (const line of await parts[name]()) console.log(line);
}
