import type { Settings } from '../../core/settings/schema.js';
import { actionLogFile } from '../../store/action-log.js';
import { checkLogFolder, repairLogFolder } from '../../store/daily-log.js';
import { dnaFile } from '../../store/dna.js';
import { taskQueue } from '../../store/engine.js';
import { isRunning } from '../../store/process.js';
import type { Project } from '../../store/project.js';
import { LOOPBACK, runningServer } from './server.js';
import { outsideTarget, runningWorker } from './worker-process.js';

export interface Status {
  /** `pid` is null for an outside server, and `ui` unless `JARVIS_TEMPORAL_UI` names it. */
  engine: { address: string; ui: string | null; pid: number | null } | null;
  worker: { pid: number; taskQueue: string } | null;
  paths: { actionLog: string; checkLog: string; repairLog: string; dna: string };
}

export function engineStatus(project: Project, settings: Settings): Status {
  const recorded = runningWorker(project);
  const worker = recorded && isRunning(recorded) ? recorded : undefined;
  const outside = worker ? worker.target : outsideTarget();
  const server = outside ? undefined : runningServer(project.home);
  const embedded = server && {
    address: `${LOOPBACK}:${server.port}`,
    ui: `http://${LOOPBACK}:${server.uiPort}`,
    pid: server.pid,
  };
  const remote = outside &&
    worker?.connection && { address: worker.connection.address, ui: worker.connection.ui, pid: null };
  return {
    engine: embedded || remote || null,
    worker: worker ? { pid: worker.pid, taskQueue: taskQueue(project) } : null,
    paths: {
      actionLog: actionLogFile(project),
      checkLog: checkLogFolder(project),
      repairLog: repairLogFolder(project),
      dna: dnaFile(project, settings),
    },
  };
}
