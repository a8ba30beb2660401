#!/bin/sh
# Makes the namespace, so that the UI has one to open before any worker has run. Workers add the search attributes.
set -eu

# The server's port opens some seconds before it serves.
tries=60
until temporal operator namespace describe --namespace "$TEMPORAL_NAMESPACE" >/dev/null 2>&1 ||
  temporal operator namespace create --namespace "$TEMPORAL_NAMESPACE" --retention 90d; do
  tries=$((tries - 1))
  [ "$tries" -gt 0 ] || exit 1
  sleep 2
done
