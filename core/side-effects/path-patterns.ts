export type PathTest = (path: string) => boolean;

/** Tests paths against the user's globs. As in `.gitignore`, a bare name matches at any depth, and a folder covers its files. */
export async function pathMatcher(patterns: readonly string[]): Promise<PathTest> {
  return patterns.length === 0 ? () => false : (await globCompiler())(patterns);
}

/** Loads the glob library, for a caller that compiles its lists as it meets them. */
export async function globCompiler(): Promise<(patterns: readonly string[]) => PathTest> {
  const { default: picomatch } = await import('picomatch');
  const compile = (list: string[]): PathTest => picomatch(list.flatMap(globsOf), { dot: true });
  return (patterns) => {
    const included = compile(patterns.filter((pattern) => !pattern.startsWith('!')));
    const excluded = compile(patterns.filter((pattern) => /^!./.test(pattern)).map((pattern) => pattern.slice(1)));
    return (path) => included(path.normalize()) && !excluded(path.normalize());
  };
}

function globsOf(pattern: string): string[] {
  const name = pattern.normalize().replace(/(?<=.)\/$/, '');
  const glob = name.includes('/') ? name : `**/${name}`;
  // A leading slash may mean the project's root, or a path outside the project.
  return [glob, glob.replace(/^\/(?=.)/, '')].flatMap((each) => [each, `${each}/**`]);
}
