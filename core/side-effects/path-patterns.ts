/** Tests paths against the user's globs. As in `.gitignore`, a bare name matches at any depth, and a folder covers its files. */
export async function pathMatcher(patterns: readonly string[]): Promise<(path: string) => boolean> {
  if (patterns.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const compile = (list: string[]): ((path: string) => boolean) => picomatch(list.flatMap(globsOf), { dot: true });
  const included = compile(patterns.filter((pattern) => !pattern.startsWith('!')));
  const excluded = compile(patterns.filter((pattern) => /^!./.test(pattern)).map((pattern) => pattern.slice(1)));
  return (path) => included(path.normalize()) && !excluded(path.normalize());
}

function globsOf(pattern: string): string[] {
  const name = pattern.normalize().replace(/(?<=.)\/$/, '');
  const glob = name.includes('/') ? name : `**/${name}`;
  // A leading slash may mean the project's root, or a path outside the project.
  return [glob, glob.replace(/^\/(?=.)/, '')].flatMap((each) => [each, `${each}/**`]);
}
