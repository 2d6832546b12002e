#!/usr/bin/env python3
"""Measures how many small injected miscompiles `misfold check` catches.

A mutant is one chunk of a lit test under TESTS, with the test's own RUN lines, plus a
wrapper around the stock mlir-opt that changes one line of its output. So that a
mutant can only be caught for its change, a chunk is used only if `check` exits with 0
on it within 20 s, and again with a wrapper that changes nothing, and a change is used
only if the IR stays valid. Mutants that `check` misses are printed for review, since
some changes do not alter what the function computes.
"""

import argparse
import json
import random
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

SWAPPED_WORDS = {
    "addi": "subi",
    "subi": "addi",
    "muli": "addi",
    "addf": "subf",
    "subf": "addf",
    "mulf": "addf",
    "divf": "mulf",
    "andi": "ori",
    "ori": "xori",
    "xori": "ori",
    "divsi": "floordivsi",
    "divui": "divsi",
    "remsi": "remui",
    "shrsi": "shrui",
    "extsi": "extui",
    "extui": "extsi",
    "maxsi": "maxui",
    "minsi": "maxsi",
    "maximumf": "maxnumf",
    "minimumf": "minnumf",
    "slt": "sle",
    "sle": "slt",
    "sgt": "sge",
    "sge": "sgt",
    "ult": "slt",
    "olt": "ult",
    "ogt": "oge",
    "eq": "ne",
    "floordiv": "ceildiv",
    "ceildiv": "floordiv",
    "true": "false",
    "false": "true",
}
# Matches an integer literal that is a value, a loop bound or an index, but not a
# dimension in a type.
NUMBER = re.compile(
    r"(?:constant |dense<|\[|, | to |step | = |[-+*] |mod |div )(\d+)(?![\dx]*x)"
)

WRAPPER = """#!/bin/bash
if [[ $* != *--pass-pipeline* && $* != *--run-reproducer* ]]; then
  exec {opt} "$@"
fi
old={old} new={new}
output=$({opt} "$@")
status=$?
printf '%s\\n' "${{output//"$old"/"$new"}}"
exit $status
"""


@dataclass
class Mutant:
    origin: str
    test: str
    passes: str
    output: str
    old: str
    new: str


def changes_to(line: str) -> list[str]:
    """The small changes that a wrong pass might make to one line of IR."""
    code = line.split(" : ")[0]
    if re.match(r"\s*(func\.func|module|transform\.|#)", line):
        return []
    changes = [
        line[: word.start()] + SWAPPED_WORDS[word.group()] + line[word.end() :]
        for word in re.finditer(r"(?<![%\w])[a-z]+\b", code)
        if word.group() in SWAPPED_WORDS and "in_bounds" not in code
    ]
    changes += [
        line[: number.start(1)] + str(int(number[1]) + 1) + line[number.end(1) :]
        for number in NUMBER.finditer(code)
    ]
    changes += [
        line[: pair.start()] + f"{pair[2]}, {pair[1]}" + line[pair.end() :]
        for pair in re.finditer(r"(%[\w#]+), (%[\w#]+)", code)
        if pair[1] != pair[2]
        and not re.search(r"\.(add|mul|and|x?or|max|min)\w* ", code)
    ]
    if re.match(r"\s*(\w+\.)?(\w*store|copy|call|transfer_write) ", line):
        changes.append("")
    return changes


def run(
    command: list[str], text: str = "", folder: str | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, input=text, capture_output=True, text=True, cwd=folder
    )


def chunks_of(tests: Path) -> list[tuple[str, str]]:
    """Each test chunk that has a function, as (file and number, text of the test)."""
    chunks = []
    for path in sorted(tests.rglob("*.mlir")):
        text = path.read_text(errors="replace")
        lines = [line for line in text.splitlines() if "RUN:" in line]
        for number, chunk in enumerate(re.split(r"(?m)^// -----$", text)):
            code = re.sub(r"(?m)^\s*//.*\n", "", chunk)
            if "func.func" in code and len(code) < 8000:
                origin = f"{path.relative_to(tests)}, chunk {number}"
                chunks.append((origin, "\n".join([*lines, code])))
    return chunks


def make_mutant(origin: str, test: str, options: argparse.Namespace) -> Mutant | None:
    check = [options.misfold, "check", "-", "--json", "-j1"]
    baseline = run(["timeout", "20", *check], test)
    if baseline.returncode != 0:
        return None
    passes = json.loads(baseline.stdout)["results"][0]["passes"]
    opt = [options.opt, "--allow-unregistered-dialect", "--mlir-print-local-scope"]
    output = run([*opt, *shlex.split(passes)], test).stdout
    if output == run(opt, test).stdout:
        return None

    program = output.split("module attributes {transform.with_named_sequence} {\n    ")
    candidates = [
        (line, changed)
        for line in program[0].splitlines()
        for changed in changes_to(line)
    ]
    random.Random(f"{options.seed} {origin}").shuffle(candidates)
    for line, changed in candidates[:6]:
        old, new = f"{line.strip()}\n", f"{changed.strip()}\n"
        if run(opt, output.replace(old, new)).returncode == 0:
            return Mutant(origin, test, passes, output, old, new)
    return None


def exit_status(mutant: Mutant, options: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder:
        tool = Path(folder, "mutant-opt")
        tool.write_text(
            WRAPPER.format(
                opt=shlex.quote(options.opt),
                old=shlex.quote(mutant.old),
                new=shlex.quote(mutant.new),
            )
        )
        tool.chmod(0o755)
        command = [options.misfold, "check", "-", "-j1", f"--opt-tool={tool}"]
        return run(command, mutant.test, folder).returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, metavar="TESTS")
    parser.add_argument("--chunks", type=int, default=500, help="how many to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument(
        "--misfold", default=str(Path(__file__).parents[1] / "build/bin/misfold")
    )
    parser.add_argument("--opt", default="/usr/lib/llvm-22/bin/mlir-opt")
    options = parser.parse_args()

    def attempt(chunk: tuple[str, str]) -> tuple[Mutant, int] | None:
        mutant = make_mutant(*chunk, options)
        if not mutant or exit_status(replace(mutant, new=mutant.old), options) != 0:
            return None
        return mutant, exit_status(mutant, options)

    chunks = chunks_of(options.tests)
    random.Random(options.seed).shuffle(chunks)
    statuses: Counter[int] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for mutant, status in filter(None, pool.map(attempt, chunks[: options.chunks])):
            statuses[status] += 1
            if status not in (0, 1):
                print(f"=== exit status {status}: {mutant.origin}", flush=True)
            if status == 0:
                print(f"=== survivor: {mutant.origin}, {mutant.passes}")
                print(f"- {mutant.old}+ {mutant.new}{mutant.output}", flush=True)
    counts = dict(sorted(statuses.items()))
    print(f"{statuses.total()} mutants; by exit status: {counts}")


if __name__ == "__main__":
    main()
