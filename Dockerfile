# Jarvis with its worker. To add your project's toolchain or an agent, build your own image FROM this one.
# Debian, as Temporal's native module needs glibc.
FROM node:24-bookworm-slim AS package
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN mkdir /package && npm pack --pack-destination /package

FROM node:24-bookworm-slim
# git takes the snapshots, ps tells a live process from a reused id, and Temporal's client reads the system's roots.
# Docker Desktop shows a mounted project as root's, which git would refuse.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git procps \
  && rm -rf /var/lib/apt/lists/* \
  && git config --system safe.directory '*'
RUN --mount=from=package,source=/package,target=/package \
  npm install --global /package/*.tgz && npm cache clean --force
# The container runs as the project's owner, whose id is not known yet. JARVIS_HOME below it is private.
RUN install -d -m 1777 /home/jarvis
ENV HOME=/home/jarvis JARVIS_HOME=/home/jarvis/state JARVIS_NOTIFY=0 LANG=C.UTF-8
USER node
CMD ["jarvis", "worker"]
