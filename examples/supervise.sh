#!/bin/sh
# Runs an agent command under Jarvis once a day, as from cron, and acts on the exit code.
#
#   VERIFY="npm test" examples/supervise.sh "update the dependencies" claude -p --permission-mode acceptEdits
set -u
task=${1:?usage: supervise.sh TASK AGENT_COMMAND...}
shift

# The id names the task and the day, so a second start resumes the turn, or gives its stored result.
id="daily-$(date +%F)-$(printf %s "$task" | cksum | cut -d ' ' -f 1)"
jarvis run --id "$id" --task "$task" ${VERIFY:+--verify "$VERIFY"} -- "$@"
status=$?

case $status in
  0) echo "Checked. If you do not want it: jarvis undo $id" ;;
  1) echo "It needs you: jarvis inbox" ;;
  *) echo "Jarvis could not run: jarvis doctor" >&2 ;;
esac
exit $status
