import { describe, expect, it } from 'vitest';
import { reduceShell } from '../../../core/shell/reduce.js';

const reduce = (line) => reduceShell(line, { cwd: '/p', home: '/h' });
const lines = (line) => reduce(line).commands.map((command) => command.argv.join(' '));

describe('reduceShell', () => {
  it.each([
    ['sudo -u x env A=1 timeout -s KILL 5 npx -y vitest@4 run', ['vitest@4 run']],
    ['uv run --with x python3 -m pytest -q', ['pytest -q']],
    ['pnpm --filter web exec jest', ['jest']],
    ['docker compose -f a.yml exec -T app bundle exec rspec', ['rspec']],
    ['d="a b"; ls $d "$d" ~/x {y,z}.txt $NOPE', ['ls a b a b /h/x y.txt z.txt $NOPE']],
    ['echo "n: $(wc -l x)"', ['wc -l x', 'echo n: $(wc…)']],
    ['bash -lc \'ls "$1"\' _ x', ['ls x']],
    ['echo "ls a" | sh', ['echo ls a', 'ls a']],
    ['f() { ls "$@"; }; f a b', ['ls a b']],
    ['for x in a b; do ls $x; done', ['ls a', 'ls b']],
    ['find d -name "*.o" | xargs -0 ls', ['find d -name *.o', 'ls d/**/*.o']],
    [
      'find . -path ./v -prune -o -name x -exec ls {} +',
      ['find . -path ./v -prune -o -name x -exec ls {} +', 'ls ./**/x'],
    ],
    ['d=a; if true; then d=b; fi; ls $d', ['true', 'ls $d']],
    ['command -v ls', ['command -v ls']],
    ['[[ -n $(ls a) ]]', ['ls a']],
    ['ls a\r\nls b\r\n', ['ls a', 'ls b']],
  ])('%s', (line, expected) => expect(lines(line)).toEqual(expected));

  it.each([
    ['t && x', 'reaches'],
    ['t | tail', 'pipe'],
    ['set -o pipefail; t | tail', 'reaches'],
    ['t || true', 'or'],
    ['t && a || b', 'or'],
    ['t || exit 1', 'reaches'],
    ['t; x', 'sequence'],
    ['set -eu\nt\nx', 'reaches'],
    ['t &', 'background'],
    ['if t; then x; fi', 'condition'],
    ['echo $(t)', 'substitution'],
    ['bash -c "t" | cat', 'pipe'],
  ])('the status of t in %s', (line, status) => {
    expect(reduce(line).commands.find((command) => command.program === 't').status).toBe(status);
  });

  it('follows cd, but not out of a subshell', () => {
    const { commands } = reduce('cd a && (cd ../b; ls) && ls; cd; ls; cd "$X"; ls');
    expect(commands.filter((c) => c.program === 'ls').map((c) => c.cwd)).toEqual(['/p/b', '/p/a', '/h', '/$X']);
  });

  it('keeps a heredoc as input, and redirections as paths', () => {
    expect(reduce("cat <<'E' > a 2>&1 2>> b\n$(ls)\nE").commands).toMatchObject([
      {
        stdin: '$(ls)\n',
        redirects: [
          { mode: 'write', path: 'a' },
          { mode: 'append', path: 'b' },
        ],
      },
    ]);
  });

  it('opens the redirection of ssh here, and runs its command there', () => {
    expect(reduce('ssh -p 22 web "ls x" > out').commands).toMatchObject([
      { argv: [], cwd: '/p', redirects: [{ path: 'out' }] },
      { argv: ['ls', 'x'], place: { kind: 'remote', name: 'web' }, redirects: [] },
    ]);
  });

  it('says when it could not read everything', () => {
    expect(reduce('echo "a').problem).toBe('syntax');
    expect(reduce(`a=xx;${'a=$a$a;'.repeat(60)}`).problem).toBe('limit');
    expect(reduce(`${'sudo '.repeat(500)}ls`).problem).toBe('limit');
    expect(reduce('x'.repeat(1_000_001)).problem).toBe('limit');
  });
});
