"""Kills executors and supervisors at random moments, and looks at what is left.

Usage: kills.py WORKDIR ROUNDS. A round kills one of each.
"""

import json
import pathlib
import random
import re
import sqlite3
import subprocess
import sys
import time

import family

workdir, rounds = sys.argv[1], int(sys.argv[2])
fuzz = ["misfold", "fuzz", "-j2", "--no-known", "--target=rewrite"]
fuzz += ["--no-corpus", "--workdir", workdir]
moments = random.Random(1)


def stored():
    command = ["misfold", "findings", "--json", "--workdir", workdir]
    return json.loads(subprocess.check_output(command))


def executors(run):
    while True:
        assert run.poll() is None, "the supervisor has ended by itself"
        if found := family.children(run.pid):
            return found
        time.sleep(0.01)


def one_round(number, waits_for_finding):
    """Returns the files of the findings that the run has reported."""
    log = pathlib.Path(f"{workdir}.log")
    with log.open("w") as output:
        flags = [f"--seed={number}"] + ["--no-feedback"] * (number % 2)
        run = subprocess.Popen(fuzz + flags, stdout=output, stderr=output)
    executors(run)
    while waits_for_finding and "/findings/" not in log.read_text():
        executors(run)
        time.sleep(0.01)
    # Some are killed right after a report, with no time to save anything more.
    if not waits_for_finding:
        time.sleep(moments.uniform(0, 0.8))
    while not family.kill(moments.choice(executors(run))):
        pass
    if not waits_for_finding:
        time.sleep(moments.uniform(0, 0.8))
    assert run.poll() is None, log.read_text()
    run.kill()
    run.wait()
    family.expect_none_left()
    return set(re.findall(r"\S+/findings/\S+\.mlir", log.read_text()))


family.adopt_orphans()
reported = set()
for number in range(rounds):
    reported |= one_round(number, waits_for_finding=number % 5 == 0)
    findings = stored()["findings"]
    assert reported <= {finding["file"] for finding in findings}
    assert all("RUN:" in pathlib.Path(path).read_text() for path in reported)
    # The death of an executor that does not recur is no bug of the compiler.
    for finding in findings:
        assert "signal 9" not in finding["reason"] or finding["status"] == "flaky"

before = stored()["cases"]
last = subprocess.run([*fuzz, "--cases=50", "--json"], stdout=subprocess.PIPE)
assert last.returncode in (0, 1)
assert stored()["cases"] == before + json.loads(last.stdout)["cases"] >= 50
store = sqlite3.connect(f"{workdir}/misfold.db")
assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
assert reported
print(f"{2 * rounds} kills, and all {len(reported)} reported findings are there")
