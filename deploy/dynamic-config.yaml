# The embedded server's tuning: without it, about a second passes between two repair attempts.
# The time shift allows for clocks that differ, so remove it if the server ever runs on several hosts.
history.transferProcessorMaxPollRPS:
  - value: 1000
history.timerProcessorMaxTimeShift:
  - value: 10ms
history.workflowIdReuseMinimalInterval:
  - value: 0s
