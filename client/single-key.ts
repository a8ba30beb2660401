/** Keys are ignored for this long after a prompt appears, so that a double press cannot answer a question unseen. */
const SETTLE_MS = 400;
/** Ctrl-C, Ctrl-D and Escape. */
const LEAVE = ['\u0003', '\u0004', '\u001b'];

/** Waits in a terminal for one of `keys`, with no Enter. Gives undefined if the person leaves. */
export function readKey<Key extends string>(prompt: string, keys: readonly Key[]): Promise<Key | undefined> {
  const { stdin, stderr } = process;
  const shownAt = Date.now();
  return new Promise((resolve) => {
    const finish = (key?: Key): void => {
      stdin.off('data', onData).off('end', finish).setRawMode(false).pause();
      stderr.write(`${key ?? ''}\n`);
      resolve(key);
    };
    const onData = (typed: string): void => {
      // A Japanese input method sends full-width letters. A paste or an arrow key is several, and matches nothing.
      const key = keys.find((each) => each === typed.normalize('NFKC').toLowerCase());
      if (LEAVE.includes(typed)) finish();
      else if (key && Date.now() - shownAt >= SETTLE_MS) finish(key);
    };
    stdin.setRawMode(true).setEncoding('utf8').on('data', onData).on('end', finish).resume();
    stderr.write(prompt);
  });
}
