#!/usr/bin/env python3
"""Fills a workdir with a synthetic history, for trying the dashboard at scale.

Each day gets one `bench` run and one `fuzz` run. Timing series 0 becomes slower three
days before the end, and series 1 becomes faster half way through.
"""

import argparse
import datetime
import json
import random
import sqlite3
import struct
import subprocess
import tempfile
import uuid
from pathlib import Path

import campaigns

PROGRAM = """func.func @kernel(%a: tensor<4xi8>) -> tensor<4xi8> {
  %0 = arith.subi %a, %a : tensor<4xi8>
  return %0 : tensor<4xi8>
}
"""


def insert(store: sqlite3.Connection, table: str, **fields: object) -> None:
    marks = ", ".join("?" * len(fields))
    statement = f"INSERT INTO {table} ({', '.join(fields)}) VALUES ({marks})"
    store.execute(statement, list(fields.values()))


def add_run(store: sqlite3.Connection, day: int, **fields: object) -> str:
    date = datetime.date(2026, 1, 1) + datetime.timedelta(day)
    name = str(uuid.UUID(int=random.getrandbits(128)))
    common = {"uuid": name, "started": f"{date}T03:00:00Z", "seed": "0", "seconds": 600}
    insert(store, "runs", **common, **fields)
    return name


def add_timings(store: sqlite3.Connection, day: int, args: argparse.Namespace) -> None:
    names = {
        "label": f"day{day}{args.text}",
        "machine": args.text,
        "compiler": args.text,
    }
    run = add_run(store, day, kind="bench", cases=0, verdicts="{}", **names)
    for series in range(args.series):
        is_slower = series == 0 and day >= args.days - 3
        is_faster = series == 1 and day >= args.days // 2
        level = (1 + series) * (1.5 if is_slower else 0.5 if is_faster else 1) / 1e3
        level *= random.uniform(0.99, 1.01)
        samples = [level * random.uniform(0.97, 1.03) for _ in range(30)]
        # The other series get a new code hash every week, with no change in speed.
        version = is_slower + is_faster if series < 2 else (day + series) // 7
        code = f"{series:08x}{version:08x}"
        text = f"{PROGRAM}// version {version}{args.text}\n{PROGRAM * 50}"
        store.execute("INSERT OR IGNORE INTO lowered_ir VALUES (?, ?)", (code, text))
        insert(
            store,
            "timings",
            **{"run": run, "kernel": f"kernel{series}{args.text}", "recipe": "loops"},
            **{"device": "host", "verdict": "pass", "reason": "", "command": args.text},
            **{"instructions": 0, "bytes_moved": 0, "flops": 10**7, "bytes": 10**6},
            **{"compile_seconds": 0.1, "code_bytes": 900 + series, "source_hash": "0"},
            **{"code_hash": code, "ir_hash": code},
            seconds=struct.pack("<30d", *samples),
        )


def key_of(number: int, args: argparse.Namespace) -> str:
    return f"wrong-result Pattern{number}{args.text} on arith.subi"


def add_findings(store: sqlite3.Connection, args: argparse.Namespace) -> None:
    """Finding 0 is new on the last day, finding 1 is fixed, and the rest are known."""
    for number in range(args.findings):
        insert(
            store,
            "findings",
            **{
                "key": key_of(number, args),
                "verdict": "wrong-result",
                "op": "arith.subi",
            },
            **{"pass": "canonicalize", "pattern": f"Pattern{number}{args.text}"},
            **{"reason": args.text, "caveat": args.text, "command": args.text},
            **{"target": "rewrite", "device": "host", "launches": 0, "ops": 1},
            **{"original_ops": 9, "test": PROGRAM, "reproducer": PROGRAM + args.text},
            **{"ir_before": PROGRAM, "ir_after": PROGRAM.replace("subi", "addi")},
            introduced_by=f"3f9a1c2 Fold{args.text}" if number == 1 else "",
            elements="[0]: expected 0, got 2",
            status=("new", "fixed", "known")[min(number, 2)],
            status_set="2100-01-01T00:00:00Z",
        )


def exercise_of(day: int, args: argparse.Namespace) -> dict[str, object]:
    """One pass never changes a program, and one pattern fires only on the first day."""
    busy = {"ran": 9000, "changed": 4000, "judged": 3900}
    idle = {"ran": 9000, "changed": 0, "judged": 0}
    return {
        "passes": {f"busy-pass{args.text}": busy, f"idle-pass{args.text}": idle},
        "patterns": {f"Busy{args.text}": busy} | ({} if day else {"Stopped": busy}),
    }


def add_fuzzing(store: sqlite3.Connection, day: int, args: argparse.Namespace) -> None:
    verdicts = {
        "pass": random.randint(55_000, 60_000),
        "crash": 300,
        "unsupported": 900,
    }
    fired = [f"Pattern{number}" for number in range(random.randint(900, 950))]
    run = add_run(
        store,
        day,
        label=f"day{day}{args.text}",
        exercise=json.dumps(exercise_of(day, args)),
        cases=sum(verdicts.values()),
        verdicts=json.dumps(verdicts),
        patterns=json.dumps({"fired": fired, "never_fired": [f"Idle{args.text}"]}),
    )
    met = [n for n in range(2, args.findings) if n == 2 or random.random() < 0.3]
    for number in met + [0] * (day == args.days - 1) + [1] * (day == 0):
        store.execute(
            "INSERT INTO sightings VALUES (?, ?, 3, 1)", (run, key_of(number, args))
        )


def create_store(misfold: str, workdir: Path) -> sqlite3.Connection:
    """Creates an empty database with misfold's schema, by importing one dummy run."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        print('{"benchmarks": [{"name": "x", "real_time": 1}]}', file=file, flush=True)
        command = [misfold, "bench", "--from", file.name, f"--workdir={workdir}"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    store = sqlite3.connect(workdir / "misfold.db")
    store.executescript("DELETE FROM timings; DELETE FROM runs")
    return store


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workdir", type=Path, help="must not exist yet")
    parser.add_argument("--misfold", default=str(campaigns.ROOT / "build/bin/misfold"))
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--series", type=int, default=100)
    parser.add_argument("--findings", type=int, default=1000)
    parser.add_argument("--text", default="", help="suffix for every name and message")
    args = parser.parse_args()
    if args.workdir.exists():
        parser.error(f"{args.workdir} exists")

    random.seed(1)
    with create_store(args.misfold, args.workdir) as store:
        add_findings(store, args)
        for day in range(args.days):
            add_timings(store, day, args)
            add_fuzzing(store, day, args)


if __name__ == "__main__":
    main()
