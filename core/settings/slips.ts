import * as z from 'zod';

const text = z.string().trim().min(1);
const severity = z.enum(['block', 'note']).default('block').describe('A note goes to the auditor and stops nothing.');

const rule = z
  .strictObject({
    name: text.describe('The rule in a few words, as the agent is told it.'),
    phrases: z.array(text.max(200)).default([]).describe('Forbidden wording. Case, width and kana do not matter.'),
    pattern: text.max(1000).optional().describe('Forbidden wording as an RE2 regular expression.'),
    in: z
      .enum(['report', 'files', 'commands'])
      .default('report')
      .describe("Where to look: the agent's report, text that it added to files, or commands that it ran."),
    paths: z.array(text).default([]).describe('With "files": globs of the files to look in. Default: all.'),
    severity,
  })
  .refine((each) => each.phrases.length > 0 || each.pattern, 'give "phrases" or "pattern"');

const namingRule = z
  .strictObject({
    of: z
      .enum(['file', 'folder', 'function', 'variable', 'constant', 'type'])
      .default('file')
      .describe('The kind of new name that the rule is about.'),
    paths: z.array(text).default([]).describe('Globs of the files that it applies to. Default: all.'),
    except: z.array(text).default([]).describe('Globs of files that it leaves alone.'),
    style: z
      .enum(['kebab-case', 'snake_case', 'camelCase', 'PascalCase', 'UPPER_SNAKE_CASE'])
      .optional()
      .describe('How the name is spelled. For a file, the part before the first dot.'),
    pattern: text.max(1000).optional().describe('An RE2 regular expression that the whole name must match.'),
    under: z.array(text).default([]).describe('Folders, or globs of folders, in one of which the file must lie.'),
    severity,
  })
  .refine((each) => each.style || each.pattern || each.under.length > 0, 'give "style", "pattern" or "under"');

export const slipsSettings = z
  .strictObject({
    presets: z
      .array(z.enum(['no-narration', 'no-needless-confirmation']))
      .default([])
      .describe('Built-in rules to switch on. Naming one in the DNA does the same.'),
    rules: z.array(rule).default([]).describe('Wording that the agent must not use.'),
    naming: z.array(namingRule).default([]).describe('Rules for new paths and new names.'),
    checklist: z.boolean().default(true).describe('Give the agent a checklist when a request has several parts.'),
  })
  .prefault({});

export type SlipsSettings = z.output<typeof slipsSettings>;
export type WordingRule = z.output<typeof rule>;
export type NamingRule = z.output<typeof namingRule>;
export type Preset = SlipsSettings['presets'][number];
