"""Interrupts a run once it has reported a finding, as Ctrl-C would.

Usage: interrupt.py WORKDIR COMMAND...
"""

import json
import os
import signal
import sqlite3
import subprocess
import sys

workdir, *command = sys.argv[1:]
run = subprocess.Popen(
    command,
    stdout=subprocess.PIPE,
    stderr=subprocess.PIPE,
    text=True,
    start_new_session=True,
)
for line in run.stderr:
    if "/findings/" in line:
        break
os.killpg(run.pid, signal.SIGINT)
output, log = run.communicate()
summary = json.loads(output)
assert run.wait() == 1, log
assert "interrupted" in log, log

store = sqlite3.connect(os.path.join(workdir, "misfold.db"))
assert store.execute("SELECT cases FROM runs").fetchall() == [(summary["cases"],)]
assert summary["findings"]
for finding in summary["findings"]:
    query = "SELECT test, hits FROM findings, sightings WHERE key = ?1 AND finding = ?1"
    with open(finding["file"]) as test:
        wanted = [(test.read(), finding["hits"])]
    assert store.execute(query, [finding["signature"]]).fetchall() == wanted
