// Preloaded into one process, which then dies as by `kill -9` just after it has put in place a file that KILL_AT matches.
const fs = require('node:fs');

const pattern = new RegExp(process.env.KILL_AT);
for (const name of ['linkSync', 'renameSync', 'appendFileSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    real(...args);
    if (pattern.test(name === 'appendFileSync' ? args[0] : args[1])) process.kill(process.pid, 'SIGKILL');
  };
}
