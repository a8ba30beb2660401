import type { Project } from '../../store/project.js';
import type { Target } from './hooks.js';

export function installSkill(_project: Project, _target: Target): void {}

export function removeSkill(_project: Project, _target: Target): void {}
