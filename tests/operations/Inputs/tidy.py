"""Runs a command, exits as it does, and fails if it leaves a process behind.

With --kill-when FILE first, it kills the command once that file is there.
"""

import os
import subprocess
import sys
import time

import family

command, sign = sys.argv[1:], None
if command[0] == "--kill-when":
    _, sign, *command = command
family.adopt_orphans()
run = subprocess.Popen(command)
if sign:
    while not os.path.exists(sign):
        assert run.poll() is None, f"it has ended without writing {sign}"
        time.sleep(0.02)
    run.kill()
status = run.wait()
family.expect_none_left()
sys.exit(0 if sign else status)
