interface Rule {
  needs: string[];
  recipe: string[];
}

const TARGET_LIMIT = 100;
const EXPANSION_DEPTH = 4;
const VALUE_LIMIT = 4000;

/**
 * The shell commands of a target, or of the first one, after those of its prerequisites; undefined if there is no such rule.
 * Only plain rules and variables are followed. Any other `$(…)` becomes a value that is unknown.
 */
export function makeRecipe(makefile: string, target: string | undefined): string | undefined {
  const { rules, variables } = readMakefile(makefile);
  const goal = target ?? [...rules.keys()].find((name) => !/^[.%]/.test(name));
  if (goal === undefined || !rules.has(goal)) return undefined;
  const seen = new Set<string>();
  const visit = (name: string): string[] => {
    const rule = rules.get(name);
    if (!rule || seen.has(name) || seen.size >= TARGET_LIMIT) return [];
    seen.add(name);
    // Each line of a recipe has a shell of its own.
    const lines = rule.recipe.map((line) =>
      expand(line, variables, 0)
        .replace(/^[\s@+-]+/, '')
        .replaceAll('$$', '$'),
    );
    return [...rule.needs.flatMap(visit), ...lines.filter((line) => /^[^#]/.test(line)).map((line) => `(\n${line}\n)`)];
  };
  return visit(goal).join('\n');
}

function readMakefile(text: string): { rules: Map<string, Rule>; variables: Map<string, string> } {
  const rules = new Map<string, Rule>();
  const variables = new Map([
    ['MAKE', 'make'],
    ['RM', 'rm -f'],
    ['CURDIR', '.'],
    ['HOME', '$$HOME'],
  ]);
  let current: Rule | undefined;
  for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    if (line.startsWith('\t')) {
      current?.recipe.push(line);
      continue;
    }
    const [code = ''] = line.split('#', 1);
    const [, name, operator, value = ''] = /^(?:export +)?(\w+) *([:?+]{0,2})=(.*)/.exec(code) ?? [];
    const [, targets, rest = ''] = /^([^:=]+)::?([^=]*)$/.exec(code) ?? [];
    if (name)
      variables.set(
        name,
        `${operator === '+' ? (variables.get(name) ?? '') : ''} ${value.trim()}`.trim().slice(0, VALUE_LIMIT),
      );
    else if (targets) {
      const [needs = '', ...inline] = rest.split(';');
      current = { needs: needs.split(/\s+/), recipe: inline };
      for (const each of targets.trim().split(/\s+/)) {
        current.needs.push(
          ...(rules.get(each)?.recipe.length ? [] : (rules.get(each)?.needs.slice(0, TARGET_LIMIT) ?? [])),
        );
        if (!rules.get(each)?.recipe.length) rules.set(each, current);
      }
    }
  }
  return { rules, variables };
}

function expand(text: string, variables: Map<string, string>, depth: number): string {
  return text.slice(0, VALUE_LIMIT).replace(/\$\$|\$[({]([^(){}]*)[)}]/g, (whole, name: string | undefined) => {
    if (name === undefined) return whole;
    const value = depth < EXPANSION_DEPTH && text.split('$').length < 20 ? variables.get(name) : undefined;
    return value === undefined
      ? `$$${name.replace(/\W/g, '_')}`
      : expand(value, variables, depth + 1).slice(0, VALUE_LIMIT);
  });
}
