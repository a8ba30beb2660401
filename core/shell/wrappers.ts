import type { Place } from './command.js';

/** A program whose job is to run the rest of its arguments. */
export interface Wrapper {
  /** Its flags that take a value. */
  valued?: string;
  /** How many operands of its own stand before the command. */
  own?: number;
  /** Flags whose value is a script for a shell. */
  script?: string;
  /** It joins the rest with spaces and hands that to a shell. */
  joins?: true;
  /** Flags that name the folder to run in. */
  folder?: string;
  /** Flags with which it runs nothing. */
  inert?: string;
  /** The command follows `--`, and nowhere else. */
  dashes?: true;
  place?: Place['kind'];
  repeats?: true;
}

const CONTAINER: Wrapper = {
  valued: '-e --env --env-file -u --user -w --workdir --index --detach-keys',
  own: 1,
  place: 'container',
};
const NEW_CONTAINER: Wrapper = {
  ...CONTAINER,
  valued: `${CONTAINER.valued} -v --volume --mount -p --publish --name --network --net --platform --entrypoint -m --memory
    --cpus --gpus -l --label -h --hostname --add-host --restart --pull --volumes-from --cap-add --device --shm-size`,
};
const NODE_RUNNER: Wrapper = { valued: '-p --package -w --workspace --filter --prefix', script: '-c --call' };
const PYTHON_RUNNER: Wrapper = {
  valued:
    '--with --from -p --python --project --package --extra --group --env-file --spec --with-requirements -e -n --name',
  folder: '--directory',
};
const SECRETS: Wrapper = { dashes: true, script: '--command' };

/** By program, or by program and subcommand. */
export const WRAPPERS: Record<string, Wrapper> = {
  sudo: { valued: '-u -g -h -p -C -D -R -T -U --user --group', folder: '-D --chdir', inert: '-l -v' },
  pkexec: { valued: '--user' },
  gosu: { own: 1 },
  doas: { valued: '-u -C' },
  su: { script: '-c --command', dashes: true },
  runuser: { valued: '-u -g', script: '-c --command' },
  env: { valued: '-u --unset -P', script: '-S --split-string', folder: '-C --chdir' },
  command: { inert: '-v -V' },
  builtin: {},
  exec: { valued: '-a' },
  noglob: {},
  nohup: {},
  setsid: {},
  unbuffer: {},
  chronic: {},
  busybox: {},
  xcrun: { valued: '--sdk -sdk' },
  arch: {},
  time: { valued: '-f -o' },
  nice: { valued: '-n' },
  ionice: { valued: '-c -n' },
  taskset: { own: 1 },
  stdbuf: { valued: '-i -o -e' },
  caffeinate: { valued: '-t -w' },
  timeout: { valued: '-s -k --signal --kill-after', own: 1 },
  gtimeout: { valued: '-s -k --signal --kill-after', own: 1 },
  flock: { valued: '-w -E', own: 1, script: '-c' },
  strace: { valued: '-o -e -p -s' },
  'xvfb-run': { valued: '-s -n' },
  watch: { valued: '-n --interval', joins: true, repeats: true },
  eval: { joins: true },
  'nix-shell': { script: '--run --command', dashes: true },
  'cross-env': {},
  dotenv: { valued: '-e -f -v -c' },
  'dotenv run': {},
  'dotenvx run': SECRETS,
  'doppler run': SECRETS,
  'sops exec-env': { own: 1, joins: true },
  'op run': SECRETS,
  'infisical run': SECRETS,
  'aws-vault exec': { own: 1 },
  'direnv exec': { own: 1 },
  'mise exec': SECRETS,
  'mise x': SECRETS,
  'asdf exec': {},
  'rbenv exec': {},
  'pyenv exec': {},
  'railway run': { valued: '-s -e --service --environment' },
  npx: NODE_RUNNER,
  pnpx: NODE_RUNNER,
  bunx: NODE_RUNNER,
  'bun x': NODE_RUNNER,
  'npm exec': NODE_RUNNER,
  'npm x': NODE_RUNNER,
  'pnpm exec': NODE_RUNNER,
  'pnpm dlx': NODE_RUNNER,
  'yarn exec': NODE_RUNNER,
  'yarn dlx': NODE_RUNNER,
  'lerna exec': { dashes: true, joins: true, repeats: true },
  corepack: {},
  uvx: PYTHON_RUNNER,
  'uv run': PYTHON_RUNNER,
  'pipx run': PYTHON_RUNNER,
  'poetry run': {},
  'pipenv run': {},
  'pdm run': {},
  'rye run': {},
  'hatch run': {},
  'pixi run': PYTHON_RUNNER,
  'conda run': PYTHON_RUNNER,
  'mamba run': PYTHON_RUNNER,
  'micromamba run': PYTHON_RUNNER,
  'bundle exec': {},
  'composer exec': {},
  'docker exec': CONTAINER,
  'docker run': NEW_CONTAINER,
  'compose exec': CONTAINER,
  'compose run': NEW_CONTAINER,
  ssh: { valued: '-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w', own: 1, joins: true, place: 'remote' },
  sshpass: { valued: '-p -f' },
  'kubectl exec': { dashes: true, place: 'remote' },
  'oc exec': { dashes: true, place: 'remote' },
  'heroku run': { valued: '-a --app -r --remote -s --size', joins: true, place: 'remote' },
  'fly ssh': { script: '-C --command', dashes: true, place: 'remote' },
  'flyctl ssh': { script: '-C --command', dashes: true, place: 'remote' },
  'aws ecs': { script: '--command', dashes: true, place: 'remote' },
  'gcloud compute': { script: '--command', dashes: true, place: 'remote' },
  'vagrant ssh': { script: '-c --command', dashes: true, place: 'container' },
};

/** Flags with a value that may stand between a program and the subcommand that makes it a wrapper. */
export const LEADING_VALUED = `-f --file -p --project-name --profile --env-file --project-directory -H --host --context
  -n --namespace --kubeconfig --filter -F -C --dir --prefix --cwd --directory --project`;
