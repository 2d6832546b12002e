#!/usr/bin/env python3
"""Runs `misfold bisect` on a made-up history of examples/acme, with real builds.

The history has 50 commits. One does not build, and three bring a wrong result, a
crash and a slowdown. The script exits with 1 if `bisect` names another commit.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from campaigns import ROOT, misfold_json, print_table

COMMITS = 50
LOWERING = "lib/ToLinalg.cpp"
WRONG_RESULT, CRASH, SLOWDOWN = 14, 27, 39
# For some commits: the file, the old text and the new. The others add to NEWS.
EDITS = {
    WRONG_RESULT: (LOWERING, "n = e.f32(dim(input, 1))", "n = e.f32(dim(input, 0))"),
    CRASH: ("lib/HoistSlices.cpp", "!transpose || ", ""),
    34: ("lib/Fuse.cpp", "using namespace acme;", "using namespace acne;"),
    35: ("lib/Fuse.cpp", "using namespace acne;", "using namespace acme;"),
    # These two change the kernel's machine code, but not its speed.
    37: (LOWERING, "arith::IndexCastOp", "arith::IndexCastUIOp"),
    41: (LOWERING, "arith::IndexCastUIOp", "arith::IndexCastOp"),
    SLOWDOWN: (LOWERING, '"ij", {"ij", "ij"}, op', '"ji", {"ij", "ij"}, op'),
}
BUILD = "cmake --build build --target acme-opt"
CONFIG = """opt-tool = "build/bin/acme-opt"
corpus = ["test"]
reference-passes = "--acme-to-linalg"
allow-overflow = true
"""
KERNEL = """
func.func @embed(%table: tensor<1024x1024xf32>, %ids: tensor<512xi32>)
    -> tensor<512x1024xf32> {
  %rows = "acme.gather_rows"(%table, %ids)
      : (tensor<1024x1024xf32>, tensor<512xi32>) -> tensor<512x1024xf32>
  %scaled = "acme.scale"(%rows) {factor = 2.0 : f32}
      : (tensor<512x1024xf32>) -> tensor<512x1024xf32>
  return %scaled : tensor<512x1024xf32>
}
"""


def shell(command: str) -> None:
    subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL)


def commit(number: int) -> None:
    shell(f"git add . && git commit -qm 'Change {number}'")


def make_history() -> None:
    """Makes the commits here, and builds the first into old/ and the last too."""
    shutil.copytree(ROOT / "examples/acme", ".", dirs_exist_ok=True)
    with open("CMakeLists.txt", "a") as cmake:
        print(f"include({ROOT}/agent/misfold-config.cmake)", file=cmake)
        print("misfold_add_agent(acme-opt)", file=cmake)
    Path("misfold.toml").write_text(CONFIG)
    Path("lookup.mlir").write_text(KERNEL)
    Path(".gitignore").write_text("build\nold\nmisfold-*\n")
    shell("git init -q && git config user.name a && git config user.email a@a.invalid")
    commit(1)
    shell("cmake --preset default -DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
    shell(f"{BUILD} && mkdir old && cp build/bin/acme-opt old")
    for number in range(2, COMMITS + 1):
        Path("NEWS").write_text(f"{number}\n")
        if number in EDITS:
            name, old, new = EDITS[number]
            text = Path(name).read_text()
            if text.count(old) != 1:
                sys.exit(f"acme has changed: {name} must have '{old}' once")
            Path(name).write_text(text.replace(old, new))
        commit(number)
    shell(BUILD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misfold", default=str(ROOT / "build/bin/misfold"))
    misfold = parser.parse_args().misfold
    rows = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_history()
        night = misfold_json([misfold, "fuzz", "--baseline=old", "--time=30s"])
        ids = {x["verdict"]: x["id"] for x in night["findings"] if x["status"] == "new"}
        timing = ["--passes=--acme-to-linalg", "--kernel-files=lookup.mlir"]
        for kind, guilty, subject in [
            ("wrong result", WRONG_RESULT, [ids["wrong-result"]]),
            ("crash", CRASH, [ids["crash"]]),
            ("slowdown", SLOWDOWN, ["lookup.embed/passes+loops", *timing]),
        ]:
            start = time.monotonic()
            result = misfold_json([misfold, "bisect", *subject, f"--build={BUILD}"])
            seconds = round(time.monotonic() - start)
            named = " or ".join(x["title"].split()[-1] for x in result["candidates"])
            states = [step["state"] for step in result["steps"]]
            skipped = states.count("skipped")
            rows.append([kind, str(guilty), named, len(states), skipped, seconds])
    print_table(["bug", "commit", "named", "builds", "skipped", "seconds"], rows)
    sys.exit(any(row[1] != row[2] for row in rows))


if __name__ == "__main__":
    main()
