"""Finds and kills the descendants of a test's process."""

import contextlib
import ctypes
import os
import pathlib
import signal
import sys
import time

PR_SET_CHILD_SUBREAPER = 36
# An exit status that misfold never has, so that a test can tell the two apart.
LEFT_BEHIND = 99


def adopt_orphans():
    """Becomes the parent of orphaned descendants, so that they can be found."""
    assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0


def children(pid):
    found = []
    for stat in pathlib.Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                found.append(int(stat.parent.name))
    return sorted(found)


def descendants(pid):
    return [each for child in children(pid) for each in [child, *descendants(child)]]


def kill(pid):
    """Returns whether it was still there."""
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)
        return True
    return False


def expect_none_left(patience=20):
    deadline = time.monotonic() + patience
    while (left := descendants(os.getpid())) and time.monotonic() < deadline:
        time.sleep(0.02)
    names = [pathlib.Path(f"/proc/{pid}/cmdline").read_text() for pid in left]
    for pid in left:
        kill(pid)
    if left:
        print(f"left behind: {names}", file=sys.stderr)
        sys.exit(LEFT_BEHIND)
