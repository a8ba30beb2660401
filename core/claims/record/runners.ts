import type { RunKind } from '../claim.js';

/** Programs, or programs with their subcommands, by what they do. `python -m NAME` counts as NAME. */
export const RUNNERS: Record<RunKind, string> = {
  tests: `jest, vitest, mocha, ava, tap, jasmine, karma, uvu, playwright test, cypress run, wdio, testcafe, detox test,
    node --test, tsx --test, bun test, deno test, ng test, react-scripts test, c8, nyc, pytest, py.test, unittest, nose2,
    nosetests, doctest, behave, robot, trial, manage.py test, django-admin test, django test, hatch test, setup.py test,
    go test, gotestsum, ginkgo, cargo test, cargo t, cargo nextest, cargo tarpaulin, cargo llvm-cov, wasm-pack test, rspec,
    cucumber, rails test, rails spec, phpunit, pest, paratest, behat, codecept, artisan test, dotnet test, swift test,
    flutter test, dart test, mix test, ctest, meson test, bazel test, bazelisk test, zig test, zig build test, stack test, cabal test,
    lein test, dune test, dune runtest, rebar3 eunit, rebar3 ct, busted, bats, shellspec, prove, forge test, hardhat test,
    terraform test, tofu test, helm test, molecule test, dbt test, crystal spec, gleam test, invoke-pester, newman run,
    r CMD check`,
  build: `tsc, vite build, next build, nuxt build, nuxi build, astro build, ng build, nest build, gatsby build, remix build,
    react-scripts build, webpack, rollup, esbuild, tsup, parcel build, swc, bun build, deno compile, expo export, eas build,
    cargo build, cargo b, cargo check, rustc, wasm-pack build, go build, go install, gcc, g++, cc, c++, clang, clang++,
    cmake --build, ninja, meson compile, bazel build, bazelisk build, javac, kotlinc, scalac, dotnet build, dotnet publish,
    dotnet pack, msbuild, swift build, swiftc, flutter build, dart compile, mix compile, mix release, zig build,
    stack build, cabal build, ghc, dune build, rebar3 compile, gleam build, forge build, hardhat compile, docker build,
    docker buildx, docker compose build, docker-compose build, podman build, nix build, nix-build, build, compileall,
    py_compile, poetry build, uv build, hatch build, maturin build, gem build, mkdocs build, sphinx-build, hugo,
    jekyll build, mdbook build, docusaurus build, latexmk, tectonic, lualatex, emcc, nvcc, gfortran,
    pdflatex, xelatex, typst compile, sam build, cdk synth,
    elm make, pio run, idf.py build, colcon build`,
  lint: `eslint, oxlint, biome, prettier, stylelint, standard, xo, tslint, next lint, ng lint, deno lint, deno fmt, ruff, flake8,
    pylint, black, isort, pycodestyle, pyflakes, bandit, cargo clippy, cargo fmt, rustfmt, go vet, gofmt, golangci-lint,
    staticcheck, revive, rubocop, standardrb, phpcs, php-cs-fixer, pint, php -l, ktlint, detekt, checkstyle, swiftlint,
    swiftformat, dotnet format, mix credo, mix format, dart analyze, flutter analyze, clang-tidy, clang-format, cppcheck,
    shellcheck, hadolint, yamllint, actionlint, markdownlint, markdownlint-cli2, textlint, vale, sqlfluff, tflint,
    terraform validate, terraform fmt, helm lint, ansible-lint, buf lint, hlint, luacheck, phpstan, psalm`,
  types: `tsc, tsgo, vue-tsc, svelte-check, astro check, nuxi typecheck, flow, deno check, mypy, dmypy, pyright, basedpyright,
    pyre, pyrefly, ty, pytype, cargo check, srb, steep, phpstan, psalm, mix dialyzer, dialyzer, dart analyze, flutter analyze`,
  commit: `git commit, git merge, git cherry-pick, git revert, git am, git rebase, jj commit, jj describe, hg commit, svn commit,
    cz, gt create, gt modify, npm version`,
  push: `git push, jj git push, hg push, docker push, podman push, docker compose push, helm push, gt submit, gh pr create,
    gh repo create, git subtree push, git lfs push`,
  deploy: `vercel, netlify deploy, wrangler deploy, wrangler publish, wrangler pages deploy, fly deploy, flyctl deploy,
    firebase deploy, railway up, serverless deploy, sls deploy, sst deploy, sam deploy, cdk deploy, eb deploy, amplify publish,
    amplify push, azd up, azd deploy, az webapp, az containerapp up, az containerapp update, dbt run,
    az functionapp, func azure, aws deploy, aws s3 sync, aws s3 cp,
    aws ecs update-service, aws lambda update-function-code, aws cloudformation deploy, gcloud builds submit, kubectl apply,
    kubectl rollout, kubectl set, kubectl create, oc apply, helm upgrade, helm install, helmfile apply, argocd app sync,
    skaffold run, terraform apply, tofu apply, terragrunt apply, pulumi up, ansible-playbook, docker stack deploy,
    docker compose up, docker-compose up, docker service update, nomad job run, systemctl restart, pm2 reload, pm2 restart,
    rsync, scp, gh-pages, surge, clasp push,
    mkdocs gh-deploy, gh workflow run, gh release create, npm publish, pnpm publish, yarn publish, yarn npm publish,
    bun publish, cargo publish, twine upload, uv publish, poetry publish, gem push, dotnet nuget push, changeset publish,
    mix hex.publish, vsce publish, eas submit, eas update, fastlane, goreleaser, np, release-it, semantic-release`,
  install: `npm install, npm i, npm ci, npm add, npm update, npm link, pnpm install, pnpm i, pnpm add, pnpm update, pnpm up, yarn add,
    yarn install, yarn upgrade, yarn global, bun add, bun install, bun i, deno add, deno install, expo install, ng add, pip install,
    pipx install, uv add, uv sync, uv pip install, uv pip sync, uv tool install, poetry add, poetry install, poetry update,
    pipenv install, pdm add, pdm install, rye add, pixi add, conda install, conda create, conda env, mamba install, cargo add,
    cargo install, rustup, go get, go install, go mod tidy, go mod download, gem install, bundle install, bundle add,
    bundle update, composer require, composer install, composer update, dotnet add, dotnet restore, dotnet tool install,
    mix deps.get, pod install, flutter pub, dart pub, brew install, brew upgrade, brew reinstall, brew bundle, port install,
    apt install, apt-get install, dnf install, yum install, apk add, pacman, zypper install, snap install, dpkg -i,
    winget install, choco install, scoop install, nvm install, pyenv install, rbenv install, asdf install, mise install,
    mise use, helm install, playwright install, pre-commit install, code --install-extension`,
  message: `mail, mailx, sendmail, mutt, msmtp, swaks, slack, slackcat, ntfy, osascript, twilio, aws ses, aws sesv2, aws sns publish,
    gh issue comment, gh issue create, gh pr comment, gh pr review, gh api, glab mr note, glab issue note, git send-email`,
  'pull-request': 'gh pr create, gh pr new, gh api, glab mr create, hub pull-request, gt submit, az repos pr create',
};

/** Tools whose names, in prose, are more often ordinary words. */
export const ORDINARY_WORDS = `build tap standard flow black prove robot trial behave karma ava cc ty vale revive bandit steep pint ninja
  busted rollup webpack esbuild hugo xo nyc jasmine prettier`;

/** Programs whose operands name tasks. A task is known by the words in its name. */
export const TASK_RUNNERS = `npm pnpm yarn bun deno make gmake just task rake mage gradle gradlew mvn mvnw sbt ant lein mill tox nox invoke
  inv poe turbo nx lerna moon rush gulp grunt composer mise mix xcodebuild fastlane zig cap kamal rails`;

export const TASK_NAMES: readonly (readonly [RunKind, RegExp])[] = [
  [
    'tests',
    /\b(?:(?:run|unit)?tests?|t|specs?|e2e|unit|integration|smoke|cov|coverage|jest|vitest|pytest|rspec|py\d+)\b/,
  ],
  [
    'lint',
    /lint|\b(?:fmt|format|style|clippy|rubocop|ruff|flake8|vet|biome|prettier|detekt|checkstyle|spotless|analy[sz]e)\b/,
  ],
  ['types', /\b(?:types?|typecheck|typing|tsc|mypy|pyright)\b/],
  ['build', /\b(?:build|rebuild|compile|bundle|assemble|dist|package|jar|archive)\b/],
  ['deploy', /\b(?:deploy|release|publish|ship|rollout)\b/],
  ['install', /\b(?:install|setup|bootstrap|deps)\b/],
  ['message', /\b(?:send|notify|mail|email|slack|post|announce)\b/],
];

/** Tasks that are named after the work that they only prepare for or tell of. */
export const COMPILES_TESTS = /\btest (?:compile|classes)\b|\b(?:compile|build) tests?\b/;
export const SIDE_TASK = /\b(?:tests?|release|deploy) (?:setup|prepare|seed|clean|notes|plan|status|list|logs?|diff)\b/;
/** `test:api` runs a part of the tests; `test:ci` only runs them in another way. */
export const NAMES_A_PART =
  /^test:(api|web|ui|server|client|backend|frontend|models?|controllers?|system|components?|db|fast|quick|changed)$/;

export const PICKS_TESTS = /^--\w*filter=|\/test_\w+\.py|[._](?:test|spec)\.\w+$/;

/** A task or script with such a name may run any check. */
export const UMBRELLA_NAME = /\b(?:ci|checks?|verify|validate|all|qa|quality|pre ?commit|pre ?push|preflight|gate)\b/;
/** These read the results of checks that ran elsewhere, or run whichever are configured. */
export const UMBRELLAS =
  'gh pr checks, gh run view, gh run watch, gh run list, gh pr status, glab ci, pre-commit run, lefthook run, act';

/** Toolchains in which one task includes others: testing compiles, and compiling checks types. */
export const COMPILED =
  'cargo go gradle gradlew mvn mvnw sbt dotnet swift xcodebuild zig stack cabal dune mix bazel ctest flutter';
export const INCLUDES_TESTS: Record<string, string> = {
  gradle: 'build check',
  gradlew: 'build check',
  mvn: 'package verify install deploy',
  mvnw: 'package verify install deploy',
};

/** With one of these a program only describes what it would do. */
export const INERT_FLAGS = `--version --help -h --dry-run --dryrun --collect-only --co --listTests --list-tests --list -list --init
  --showConfig --print-config --just-print --fixtures --markers --abort -refresh-only --show-files --list-files --nobuild --no-execute
  --no-execute-changeset --package-lock-only --download-only --simulate --noop --what-if`;
/** The same, for the word that follows a tool's name. */
export const INERT_SUBCOMMAND =
  /^(?:ls|help|version|history|show|rules?|linters|init|clean|config|inspect|(?:list|get|describe)(?:-.*)?)$/;
/** Tools that can show what a deployment would change. */
export const PLANNERS = 'terraform tofu terragrunt cdk pulumi kubectl helm helmfile';
export const IDLE_TASKS = 'clean distclean help tasks dependencies dependency:tree projects';
/** Build tools that run the tests as one more target. */
export const TARGET_BUILDERS = 'ninja cmake dune earthly xmake scons';
export const TEST_TARGET = /^[+@]?(?:run)?(?:tests?|check)$/;
/** The same, for flags that mean something else to other programs. */
export const INERT_WITH: Record<string, string> = {
  'ansible-playbook': '--check -C --syntax-check',
  nox: '-l --list-sessions',
  tox: '-l -a --notest',
  make: '-n',
  ninja: '-n',
  act: '-n -l',
  docker: '--check',
  tsc: '--noCheck',
  ctest: '-N --show-only',
  go: '-c -n',
  'apt-get': '-s',
  apt: '-s',
  rsync: '-n',
  dotnet: '-t',
  just: '-l -n',
  rake: '-T -n',
  gradlew: '-m',
};
export const SKIPS_TESTS =
  /(?:^| )(?:-DskipTests(?!=false)|-Dmaven\.test\.skip|(?:-x|--exclude-task) :?test|--no-run|build-for-testing)/;

/** Flags that pick some of the tests by their value. */
export const SELECTING_FLAGS = `-k -m -t -g -run --grep --filter -F --testNamePattern --test-name-pattern --testPathPattern
  --testPathPatterns --tests -Dtest -pl --package --workspace --project --spec --example --only --tag
  --findRelatedTests --deselect --ignore --shard --testsuite --include --group --skip --name --plain-name --scope
  --gtest_filter --test_filter --exclude --grep-invert --testPathIgnorePatterns`;
/** The same, for flags that take no value. */
export const SELECTING_SWITCHES =
  '--lib --doc --lf --last-failed --changed --onlyChanged --only-changed --failed --stale --only-failures --onlyFailures --affected -short';
/** The same, for flags that mean something else to other programs. */
export const SELECTING_WITH: Record<string, string> = {
  npm: '-w',
  rspec: '-e',
  ctest: '-R -L -E',
  rails: '-n',
  cargo: '-p --bin --test',
  stack: '--ta --test-arguments',
};
/** Flags that take no value, so that a bare word after one is a test's name. After any other, it is the flag's value. */
export const SWITCHES =
  '-v -vv -q -x --run --release --verbose --quiet --silent --ci --nocapture --runInBand --coverage --offline --bail -race -cover --keepdb --noinput';
/** Flags whose value is not a test's path. */
export const VALUED_FLAGS = `-c --config -n -j -p -o -r -s -C -f -W --reporter --maxWorkers --timeout -timeout -count --cov --cov-report --tb --format
  --prefix --dir --cwd --features --target --profile --manifest-path --configuration --logger --verbosity --rootdir --maxfail
  -coverprofile -tags --require --import --env --environment --browser --workers --seed --settings -scheme -destination
  -project -workspace -sdk --test-dir --junitxml --durations --pool --mode --color --parallel`;

/** The sources, manifests and styles that a toolchain can depend on. Those of the others do not bear on it. */
export const ECOSYSTEMS: readonly (readonly [programs: string, files: RegExp])[] = [
  [
    'pytest unittest mypy pyright ruff flake8 pylint tox nox manage.py',
    /\.(?:pyi?|rs|c|cpp|h)$|(?:pyproject|Cargo)\.toml$|requirements[^/]*$/,
  ],
  [
    'npm pnpm yarn bun jest vitest mocha tsc vue-tsc eslint biome vite next ng stylelint',
    /\.(?:[cm]?[jt]sx?|vue|svelte|s?css)$|(?:package|tsconfig[\w.]*)\.json$/,
  ],
  ['cargo', /\.(?:rs|c|h)$|Cargo\.toml$/],
  ['go golangci-lint', /\.(?:go|c|h)$|go\.mod$/],
  ['rspec rubocop rails', /\.rb$|Gemfile$/],
  ['mvn mvnw gradle gradlew sbt', /\.(?:java|kts?|scala|gradle)$|pom\.xml$/],
  ['dotnet', /\.(?:cs|csproj)$/],
  ['mix', /\.exs?$/],
  ['phpunit pest phpstan artisan', /\.php$|composer\.json$/],
  ['swift xcodebuild swiftlint', /\.(?:swift|c|cpp|h)$/],
  ['flutter dart', /\.dart$|pubspec\.yaml$/],
  ['terraform tofu tflint', /\.tf(?:vars)?$/],
];

/** Programs that only look or tidy: their output is some file's text, and running them tries nothing out. */
export const READERS = `cat head tail less more bat nl grep egrep rg ag ack find fd ls tree wc sort uniq cut tr awk sed jq yq diff cmp
  stat file du echo printf pwd cd pushd popd which type whereis command true false : test [ [[ sleep date export set unset source .
  tee mkdir touch cp mv rm rmdir ln chmod chown basename dirname realpath readlink xargs column exit wait apply_patch patch`;

/** A program's row in one of these tables. Its name is anyone's text, and may be `constructor`. */
export function wordsFor(program: string, rows: Readonly<Record<string, string>>): string {
  return (Object.hasOwn(rows, program) && rows[program]) || '';
}
