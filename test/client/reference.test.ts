import { expect, test } from 'vitest';
import { buildProgram } from '../../client/program.js';

const HEAD = `# Commands

Generated from the command line itself by \`npm run docs\`.

With \`--json\`, standard output is JSON alone, one object a line. Exit codes: 0 fine; 1 findings, escalated or partial;
2 wrong use, or Jarvis itself failed. Nothing prompts without a terminal.
`;

function sections(parent, prefix) {
  return parent
    .createHelp()
    .visibleCommands(parent)
    .filter((command) => command.name() !== 'help')
    .flatMap((command) => {
      const name = `${prefix} ${command.name()}`;
      let help = '';
      command.configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => 116 }).outputHelp();
      return [`\n## ${name}\n\n\`\`\`text\n${help.trim()}\n\`\`\`\n`, ...sections(command, name)];
    });
}

test('docs/commands.md is the help of every command', async () => {
  await expect(HEAD + sections(buildProgram(), 'jarvis').join('')).toMatchFileSnapshot('../../docs/commands.md');
});
