#!/usr/bin/env python3
"""Gives an agent command one task after another, and rolls back any that three repairs do not mend.

    examples/supervise.py tasks.txt claude -p --permission-mode acceptEdits

tasks.txt has one task a line. Under --json, Jarvis prints one JSON object a line and nothing else.
"""

import json
import subprocess
import sys
from pathlib import Path


def jarvis(command, *arguments):
    done = subprocess.run(["jarvis", command, "--json", *arguments], stdout=subprocess.PIPE)
    # 1 means findings, which the result describes. After 2, Jarvis has said on standard error what failed.
    if done.returncode not in (0, 1):
        sys.exit(2)
    return [json.loads(line) for line in done.stdout.splitlines()]


def main(task_file, *agent):
    escalated = False
    for line in Path(task_file).read_text(encoding="utf-8-sig").splitlines():
        task = line.strip()
        if not task:
            continue
        [result] = jarvis("run", f"--task={task}", "--on-exhausted=rollback", "--", *agent)
        print(f"{task}: {result['outcome']} (repairs: {result['attempts']}, audit: {result['audit']})")
        for finding in result["findings"]:
            print(f"  {finding['severity']}: {finding['message']}")
        escalated |= result["outcome"] == "escalated"

    for question in jarvis("inbox"):
        print(f"Waiting for you: {question['question']} (jarvis answer {question['id']} 1|2)")
    return int(escalated)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
