#!/usr/bin/env python3
"""Measures the false alarm rate and the sensitivity of `misfold compare`.

For false alarms, the linked MLIR is compared with itself, timing even identical
code. For sensitivity, one side lacks --cse, which leaves about 15% more work in a
kernel written for the purpose. Both also compare some of the shipped kernels, so
that the correction for multiple comparisons applies as it would in real use.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

import campaigns
from campaigns import Run

KERNELS = ("embedding", "pack", "pad", "softmax", "take-along-axis", "transposes")

# The matmuls compute 17 + 3 + 3 columns. --cse removes the duplicate 3, so without it
# the work is 23 columns instead of 20.
REDUNDANT = """
!x = tensor<64x256xf32>
!large = tensor<64x17xf32>
!small = tensor<64x3xf32>
func.func @redundant(%x: !x, %v: tensor<256x17xf32>, %w: tensor<256x3xf32>,
    %c: !large, %d: !small) -> (!large, !small) {
  %large = linalg.matmul ins(%x, %v : !x, tensor<256x17xf32>)
      outs(%c : !large) -> !large
  %once = linalg.matmul ins(%x, %w : !x, tensor<256x3xf32>) outs(%d : !small) -> !small
  %again = linalg.matmul ins(%x, %w : !x, tensor<256x3xf32>) outs(%d : !small) -> !small
  %sum = arith.addf %once, %again : !small
  return %large, %sum : !large, !small
}
"""


def compare(misfold: str, *arguments: str) -> list[Run]:
    files = [str(campaigns.ROOT / f"corpus/kernels/{name}.mlir") for name in KERNELS]
    command = [misfold, "compare", *arguments, *files, "--time-same-code"]
    rows: list[Run] = campaigns.misfold_json(command)["differences"]
    if any(row["change"] in ("inconclusive", "not-comparable") for row in rows):
        raise SystemExit(f"{' '.join(command)} could not compare some of the kernels")
    return rows


def count_false_alarms(misfold: str, trials: int, recipes: str) -> None:
    alarms, ratios = 0, []
    for _ in range(trials):
        rows = compare(misfold, "linked", "linked", f"--recipe={recipes}")
        # A false speed-up counts too, since the sides could be swapped.
        alarms += any(row["change"] in ("slower", "faster") for row in rows)
        ratios += [row["ratio"] for row in rows]
    print(f"{alarms} of {trials} comparisons of {len(rows)} kernels raised an alarm")
    print(f"their ratios were from {min(ratios):.2f} to {max(ratios):.2f}", flush=True)


def count_catches(misfold: str, trials: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "redundant.mlir")
        file.write_text(REDUNDANT)
        rows = [
            row
            for _ in range(trials)
            for row in compare(misfold, "passes=--cse", "passes=", str(file))
            if row["name"].startswith("redundant")
        ]
    caught = sum(row["change"] == "slower" for row in rows)
    ratio = statistics.median(row["ratio"] for row in rows)
    print(f"{caught} of {trials} comparisons caught a slowdown of {ratio - 1:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misfold", default=str(campaigns.ROOT / "build/bin/misfold"))
    parser.add_argument("--same", type=int, default=20, help="trials with no change")
    parser.add_argument("--slower", type=int, default=10, help="trials with less CSE")
    parser.add_argument("--recipe", default="vectorized", help="for --same trials")
    options = parser.parse_args()
    if options.slower:
        count_catches(options.misfold, options.slower)
    if options.same:
        count_false_alarms(options.misfold, options.same, options.recipe)


if __name__ == "__main__":
    main()
