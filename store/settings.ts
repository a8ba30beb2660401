import { join } from 'node:path';
import { JarvisError } from '../core/errors.js';
import { localeLanguage } from '../core/language.js';
import { mergeLayers, splitByTrust } from '../core/settings/layers.js';
import { type Settings, settingsSchema } from '../core/settings/schema.js';
import { digest } from './digest.js';
import { readJson, writeJson } from './files.js';
import { readJsonc } from './jsonc.js';
import type { Project } from './project.js';

/** The user's settings under the project's. Of a project file that is not trusted, only the harmless keys apply. */
export function loadSettings(project: Project): Settings {
  const own = readLayer(projectSettingsFile(project));
  const applied = isTrusted(project, own) ? own : splitByTrust(own).harmless;
  const settings = settingsSchema.parse(mergeLayers(readLayer(userSettingsFile(project)), applied));
  return { ...settings, language: settings.language ?? localeLanguage(process.env) };
}

/** Whether the commands, allowances and backends in the project's file are the ones that a person accepted. */
export function isTrusted(project: Project, layer = readLayer(projectSettingsFile(project))): boolean {
  const { privileged } = splitByTrust(layer);
  if (Object.keys(privileged).length === 0) return true;
  return readJson<{ hash: string }>(trustFile(project))?.hash === digest(JSON.stringify(privileged));
}

/** What trusting the project's file would switch on. */
export function privilegedSettings(project: Project): Record<string, unknown> {
  return splitByTrust(readLayer(projectSettingsFile(project))).privileged;
}

export function trustSettings(project: Project): void {
  writeJson(trustFile(project), { version: 1, hash: digest(JSON.stringify(privilegedSettings(project))) });
}

export function projectSettingsFile(project: Project): string {
  return join(project.root, '.jarvis', 'config.json');
}

export function userSettingsFile(project: Project): string {
  return join(project.home, 'config.json');
}

function trustFile(project: Project): string {
  return join(project.state, 'trust.json');
}

function readLayer(file: string): Record<string, unknown> {
  const layer = readJsonc(file) ?? {};
  const issues = settingsSchema.safeParse(layer).error?.issues ?? [];
  if (issues.length === 0) return layer;
  const problems = issues.map((issue) => `${issue.path.join('.') || 'top level'}: ${issue.message}`);
  throw new JarvisError(`${file}: ${problems.join('; ')}.`, 'The keys are listed in docs/settings.md.');
}
