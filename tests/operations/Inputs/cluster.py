"""Runs a command beside a Slurm of one node, which listens on loopback only.

Usage: cluster.py COMMAND...
"""

import contextlib
import getpass
import os
import pathlib
import socket
import subprocess
import sys
import tempfile
import time

import family

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES
"""


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        for each in (first, second):
            each.bind(("127.0.0.1", 0))
        return [each.getsockname()[1] for each in (first, second)]


def wait_until(condition, folder):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, (folder / "log").read_text()
        time.sleep(0.1)


def is_idle():
    command = ["sinfo", "--noheader", "--format=%T"]
    return subprocess.run(command, capture_output=True).stdout == b"idle\n"


def stop_all():
    while left := family.descendants(os.getpid()):
        for pid in left:
            family.kill(pid)


host = socket.gethostname().partition(".")[0]
family.adopt_orphans()
os.environ["PATH"] += ":/usr/sbin"
with contextlib.ExitStack() as stack:
    # The path of a socket must be short.
    folder = pathlib.Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
    log = stack.enter_context((folder / "log").open("w"))
    stack.callback(stop_all)

    def start(*command):
        subprocess.Popen(command, stdout=log, stderr=log)

    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(64))
    files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
    start(
        "munged", "--foreground", "--force", f"--socket={folder}/munge.socket", *files
    )
    wait_until((folder / "munge.socket").exists, folder)

    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    (folder / "slurm.conf").write_text(
        CONFIGURATION.format(
            host=host, ports=free_ports(), user=getpass.getuser(), folder=folder
        )
    )
    start("slurmctld", "-D")
    start("slurmd", "-D", "-N", host)
    wait_until(is_idle, folder)
    sys.exit(subprocess.run(sys.argv[1:]).returncode)
