#!/usr/bin/env python3
"""Compares `misfold reduce` with mlir-reduce on miscompiles buried in unrelated ops.

Each bug is a file with the header lines `// passes:`, `// kind: wrong-result` and
`// affected:`, and a @main without arguments. The miscompiled code is in the function
that @main calls, or in @main itself if it calls none.
"""

import argparse
import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LINKED_VERSION = "22"
SIDE = "tensor<4xi32>"
TYPE = r"\w+(?:<(?:[^<>]|<[^<>]*>)*>)?"

# A link is a list of op templates that compute {y} from {x}, with temporaries {a} and
# {b} and a constant {k} of type {t}. Identities go before the bug's inputs, which they
# leave unchanged.
INTEGER_IDENTITIES = [
    ["{a} = arith.addi {x}, {k} : {t}", "{y} = arith.subi {a}, {k} : {t}"],
    ["{a} = arith.xori {x}, {k} : {t}", "{y} = arith.xori {k}, {a} : {t}"],
    ["{a} = arith.ori {x}, {k} : {t}", "{y} = arith.andi {a}, {x} : {t}"],
    ["{a} = arith.maxsi {x}, {k} : {t}", "{y} = arith.minsi {a}, {x} : {t}"],
]
FLOAT_IDENTITIES = [
    ["{a} = arith.negf {x} : {t}", "{y} = arith.negf {a} : {t}"],
    ["{a} = math.absf {x} : {t}", "{y} = math.copysign {a}, {x} : {t}"],
    ["{a} = arith.maximumf {x}, {k} : {t}", "{y} = arith.minimumf {a}, {x} : {t}"],
]
# Bijections go after the bug's results: they keep a wrong value wrong.
INTEGER_BIJECTIONS = [
    ["{y} = arith.addi {x}, {k} : {t}"],
    ["{y} = arith.subi {k}, {x} : {t}"],
    ["{y} = arith.xori {x}, {k} : {t}"],
]
FLOAT_BIJECTIONS = [["{y} = arith.negf {x} : {t}"]]
# These build a separate chain that does not touch the bug's values.
SIDE_LINKS = [
    ["{y} = arith.muli {x}, {k} : {t}"],
    ["{y} = math.ctpop {x} : {t}"],
    [
        "{a} = tensor.extract {x}[%side1] : {t}",
        "{y} = tensor.insert {a} into {k}[%side3] : {t}",
    ],
    [
        "{a} = tensor.extract_slice {x}[1] [2] [1] : {t} to tensor<2xi32>",
        "{y} = tensor.insert_slice {a} into {k}[0] [2] [2] : tensor<2xi32> into {t}",
    ],
    [
        "{a} = tensor.expand_shape {x} [[0, 1]] output_shape [2, 2]"
        " : {t} into tensor<2x2xi32>",
        "{y} = tensor.collapse_shape {a} [[0, 1]] : tensor<2x2xi32> into {t}",
    ],
    [
        "{a} = arith.trunci {x} : {t} to tensor<4xi8>",
        "{y} = arith.extsi {a} : tensor<4xi8> to {t}",
    ],
    [
        "{y} = scf.for {a} = %side1 to %side3 step %side1"
        " iter_args({b} = {x}) -> {t} {{",
        "  {b}_next = arith.addi {b}, {k} : {t}\n    scf.yield {b}_next : {t}\n  }}",
    ],
    [
        "{a} = tensor.extract {x}[%side3] : {t}",
        "{b} = tensor.splat {a} : {t}",
        "{y} = arith.subi {b}, {k} : {t}",
    ],
]


def element_of(type_: str) -> str:
    return type_.rstrip(">").rpartition("x")[2] if "index" not in type_ else "index"


def is_float(type_: str) -> bool:
    return element_of(type_).startswith(("f", "bf"))


def is_computable(type_: str) -> bool:
    return bool(re.fullmatch(r"((tensor|vector)<(\d+x)*)?(index|i\d+|b?f\d+)>?", type_))


def in_linalg(link: list[str]) -> list[str]:
    """Rewrites `link` to use linalg instead of arith ops; empty if that fails."""
    lines = [
        re.sub(
            r"arith\.(add|sub|mul)i (\S+), (\S+) : {t}",
            r"linalg.\1 ins(\2, \3 : {t}, {t}) outs(\2 : {t}) -> {t}",
            line,
        )
        for line in link
    ]
    return [] if any("arith." in line or "math." in line for line in lines) else lines


@dataclass
class Chain:
    """A growing sequence of ops, each of which uses the previous result."""

    value: str
    type: str
    links: list[list[str]]
    lines: list[str] = field(default_factory=list)

    def grow(self, rng: random.Random, room: int, bufferizable: bool) -> int:
        """Appends a random link of at most `room` ops. Returns its op count, or 0."""
        links = self.links
        if bufferizable and self.type.startswith("tensor"):
            links = [in_linalg(link) for link in links]
        fitting = [link for link in links if 0 < len(link) <= room]
        if not fitting:
            return 0
        link = rng.choice(fitting)
        names = {name: f"%{name}{room}_" for name in "abky"}
        number = 1 if element_of(self.type) == "i1" else rng.randint(1, 99)
        literal = f"{number}.0" if is_float(self.type) else str(number)
        if "<" in self.type:
            literal = f"dense<{literal}>"
        if any("{k}" in line for line in link):
            self.lines.append(f"{names['k']} = arith.constant {literal} : {self.type}")
        self.lines += [line.format(x=self.value, t=self.type, **names) for line in link]
        self.value = names["y"]
        return len(link)

    def text(self) -> str:
        return "".join(f"  {line}\n" for line in self.lines)


@dataclass
class Function:
    name: str
    arguments: str
    body: str
    results: list[tuple[str, str]]
    source: str

    @staticmethod
    def find(text: str, name: str) -> "Function":
        match = re.search(
            rf"^func\.func @{name}\((.*?)\)[^\n]*\n(.*?)"
            rf"^  (?:func\.)?return (.*?) : (.*?)\n}}",
            text,
            re.M | re.S,
        )
        if not match:
            raise ValueError(f"there is no @{name} that ends by returning values")
        results = zip(match[3].split(", "), re.findall(TYPE, match[4]), strict=True)
        return Function(name, match[1], match[2], list(results), match[0])

    def written_into(self, text: str) -> str:
        values, types = (
            ", ".join(column) for column in zip(*self.results, strict=True)
        )
        head = f"func.func @{self.name}({self.arguments}) -> ({types})"
        return text.replace(
            self.source, f"{head} {{\n{self.body}  return {values} : {types}\n}}"
        )


def bury(text: str, count: int, rng: random.Random) -> str:
    """Adds `count` live ops: before the inputs, after the results, and beside them."""
    call = re.search(r"( = (?:func\.)?call @(\w+)\(.*\) -> )\(?(.*?)\)?$", text, re.M)
    function = Function.find(text, call[2] if call else "main")

    inputs = re.findall(rf"(%\w+): ({TYPE})", function.arguments) or re.findall(
        r"^  (%\w+) = arith\.constant \S+ : ([if]\d+)$", function.body, re.M
    )
    feeding = {
        name: Chain(
            f"{name}_in", t, FLOAT_IDENTITIES if is_float(t) else INTEGER_IDENTITIES
        )
        for name, t in inputs
        if is_computable(t)
    }
    consuming = [
        Chain(value, t, FLOAT_BIJECTIONS if is_float(t) else INTEGER_BIJECTIONS)
        for value, t in function.results
    ]
    side = Chain("%side", SIDE, SIDE_LINKS)
    groups = [
        [*feeding.values()],
        [c for c in consuming if is_computable(c.type)],
        [side],
    ]
    # Bufferization fails on arith ops on tensors, and would never reach the bug.
    bufferizable = "bufferize" in header(text, "passes")
    while count > 0:
        count -= rng.choice(rng.choice([group for group in groups if group])).grow(
            rng, count, bufferizable
        )

    for name, chain in feeding.items():
        if not chain.lines:
            continue
        ops = chain.text().replace(chain.value, name)
        if function.arguments:
            function.arguments = function.arguments.replace(f"{name}:", f"{name}_in:")
            function.body = ops + function.body
        else:
            definition = rf"^  {name}( = .*\n)"
            function.body = re.sub(
                definition, rf"  {name}_in\1{ops}", function.body, flags=re.M
            )
    function.body = (
        f"  %side = arith.constant dense<[3, 1, 4, 15]> : {SIDE}\n"
        "  %side1 = arith.constant 1 : index\n"
        "  %side3 = arith.constant 3 : index\n"
        + side.text()
        + function.body
        + "".join(chain.text() for chain in consuming)
    )
    function.results = [(chain.value, chain.type) for chain in [*consuming, side]]
    text = function.written_into(text)
    if not call:
        return text
    main = Function.find(text, "main")
    main.body = main.body.replace(call[0], f", %side{call[1]}({call[3]}, {SIDE})")
    main.results.append(("%side", SIDE))
    return main.written_into(text)


def header(text: str, name: str) -> str:
    match = re.search(rf"^// {name}: (.*)", text, re.M)
    return match[1] if match else ""


@dataclass
class Misfold:
    """Runs the misfold executable with the flags for one bug."""

    executable: str
    flags: list[str]
    scratch: Path

    def command(self, *words: str | Path) -> list[str]:
        return [self.executable, *map(str, words), *self.flags, "--json"]

    def run(self, *words: str | Path) -> dict[str, Any]:
        done = subprocess.run(
            self.command(*words), capture_output=True, text=True, check=False
        )
        results = json.loads(done.stdout or "{}").get("results", [])
        wrong: list[dict[str, Any]] = [
            result for result in results if result["verdict"] == "wrong-result"
        ]
        if not wrong:
            raise ValueError(f"`misfold {words[0]}` finds no wrong result")
        return wrong[0]

    def count_ops(self, file: Path) -> int:
        """Counts the ops in the file's @main and in the functions that it calls."""
        result = self.run("reduce", file, "--time=0.001s", "-o", self.scratch)
        return int(result["original_ops"])


def run_mlir_reduce(
    executable: str, misfold: Misfold, found: dict[str, Any], buried: Path, limit: float
) -> Path:
    """Returns mlir-reduce's output file.

    If mlir-reduce fails or times out, returns the shortest file it tried that still
    shows the bug.
    """
    best, output, test = (
        buried.with_name(name) for name in ("best.mlir", "out.mlir", "test")
    )
    best.write_text(buried.read_text())
    saved = shlex.quote(str(best))
    check = shlex.join(misfold.command("check", "--target", found["target"]))
    # mlir-reduce takes an exit status of 1 to mean that the file is interesting.
    test.write_text(
        "#!/bin/sh\n"
        f'{check} "$1" 2>/dev/null |\n'
        f"  grep -qF {shlex.quote(json.dumps(found['signature']))} || exit 0\n"
        f'[ "$(wc -l <"$1")" -lt "$(wc -l <{saved})" ] && cp "$1" {saved}\n'
        "exit 1\n"
    )
    test.chmod(0o755)
    with subprocess.Popen(
        [
            executable,
            buried,
            f"--reduction-tree=traversal-mode=0 test={test}",
            "-o",
            output,
        ],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "TMPDIR": str(buried.parent)},
        start_new_session=True,
    ) as process:
        try:
            return output if process.wait(limit) == 0 else best
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return best


def measure(
    bug: Path, args: argparse.Namespace, folder: Path
) -> tuple[list[object], bool]:
    """Returns the cells of the bug's table row, and whether misfold met its goal.

    The goal is to reduce to no more ops than the original bug had, within 20 s.
    """
    text = bug.read_text()
    toolchains = dict(pair.split("=", 1) for pair in args.toolchain)
    usable = [
        v
        for v in header(text, "affected").split()
        if v in (LINKED_VERSION, *toolchains)
    ]
    if not usable:
        return ["needs --toolchain"], True
    version = max(usable, key=int)
    misfold = Misfold(
        args.misfold, [f"--passes={header(text, 'passes')}"], folder / "counted.mlir"
    )
    if version in toolchains:
        misfold.flags.append(f"--toolchain={toolchains[version]}")

    buried, reduced = folder / "buried.mlir", folder / "reduced.mlir"
    buried.write_text(bury(text, args.ops, random.Random(f"{args.seed} {bug.stem}")))
    found = misfold.run("check", buried)
    own = misfold.count_ops(bug)

    start = time.monotonic()
    result = misfold.run("reduce", buried, "-o", reduced)
    seconds = time.monotonic() - start
    ops = misfold.count_ops(reduced)
    cells = [version, own, result["original_ops"], ops, f"{seconds:.1f}"]

    if args.limit > 0:
        start = time.monotonic()
        theirs = run_mlir_reduce(args.mlir_reduce, misfold, found, buried, args.limit)
        taken = time.monotonic() - start
        note = (
            ""
            if theirs.name == "out.mlir"
            else " (limit)"
            if taken >= args.limit
            else " (error)"
        )
        cells += [misfold.count_ops(theirs), f"{taken:.1f}{note}"]
    return cells, ops <= own and seconds < 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", nargs="+", type=Path, help="files, or folders of them")
    parser.add_argument(
        "--misfold", default=str(Path(__file__).parents[1] / "build/bin/misfold")
    )
    parser.add_argument("--mlir-reduce", default=f"mlir-reduce-{LINKED_VERSION}")
    parser.add_argument(
        "--toolchain", action="append", default=[], metavar="VERSION=DIR"
    )
    parser.add_argument(
        "--ops", type=int, default=40, help="how many to bury each bug in"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--limit", type=float, default=60, help="mlir-reduce's seconds; 0 skips it"
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the files here")
    args = parser.parse_args()

    files = [
        f for p in args.bugs for f in (sorted(p.glob("*.mlir")) if p.is_dir() else [p])
    ]
    print("| Bug | MLIR | Own ops | Buried | misfold: ops | s | mlir-reduce: ops | s |")
    print("|---|" + "--:|" * 7)
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        for bug in files:
            if header(bug.read_text(), "kind") != "wrong-result":
                continue
            folder = (args.keep or Path(scratch)).resolve() / bug.stem
            folder.mkdir(parents=True, exist_ok=True)
            try:
                cells, met = measure(bug, args, folder)
            except ValueError as error:
                cells, met = [error], False
            all_met &= met
            print("|", " | ".join(map(str, [bug.stem, *cells])), "|", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
