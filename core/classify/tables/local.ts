import type { Family } from '../phrases.js';

export const LOCAL: Family = {
  // Their operands are files, test names or prose, so no word in them is a verb.
  [`pytest py.test unittest nose2 tox nox jest vitest mocha ava tap karma jasmine playwright cypress rspec minitest phpunit pest behave
    cucumber ctest bats coverage nyc c8 tsc eslint prettier biome oxlint stylelint ruff black isort flake8 pylint mypy pyright rubocop
    golangci-lint gofmt goimports rustfmt clang-format clang-tidy swiftlint ktlint markdownlint cspell codespell semgrep ast-grep sg sd
    gcc g++ cc clang clang++ rustc javac kotlinc cmake ninja meson vite webpack rollup esbuild parcel tsup swc babel postcss tailwindcss
    sass next nuxt nuxi astro ng nest vue-cli-service storybook hugo jekyll sphinx-build pandoc pdflatex latexmk pdftotext ffmpeg convert
    magick sips 7z patch split mktemp mkfifo code cursor vim vi nvim nano emacs open xdg-open
    pbcopy say protoc buf venv virtualenv pre-commit husky lint-staged shadcn create-next-app create-vite degit plop hygen
    uvicorn gunicorn http.server serve http-server nodemon jupyter streamlit rename iconv dos2unix xattr ssh-add ssh-agent direnv nvm
    fnm pyenv rbenv asdf rustup notify-send terminal-notifier watchman`]: { otherwise: 'local' },
  'unzip gzip gunzip bzip2 xz zstd': { read: '-l|-t|-c|--list|--test|--stdout', otherwise: 'local' },
  openssl: { read: 'x509|s_client|verify|version|rand|dgst', otherwise: 'local' },
  'tmux ollama': { read: 'ls|list|list-*|ps|show|capture-pane', otherwise: 'local' },
  xcodebuild: { read: '-list|-showsdks|-showBuildSettings', otherwise: 'local' },
  'nc ncat': { read: '-z', publish: 'termbin.com', otherwise: 'local' },
  'awk gawk mawk': { otherwise: 'read' },
  'json.tool xmllint': { local: '--output, * *', otherwise: 'read' },
  'kind k3d minikube colima limactl multipass': {
    read: 'get, status, list, version, * list',
    wipe: 'delete --all|--purge, purge',
    otherwise: 'local',
  },
  vagrant: { read: 'status, global-status, * list', wipe: 'destroy', otherwise: 'local' },
  simctl: { read: 'list', otherwise: 'local' },
  adb: { read: 'devices, logcat', otherwise: 'local' },
  'hg svn jj': {
    read: 'status|st|log|diff|info|show|cat|blame',
    discard: 'revert|purge|strip, update -C|--clean',
    destroy: 'delete|rm|del *://*',
    external: 'push, git push',
    otherwise: 'local',
  },
  bfg: { otherwise: 'discard' },
};
