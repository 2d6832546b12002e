#!/usr/bin/env python3
"""Times the evaluator against NumPy in f64 on one thread, on a causal attention.

The attention has 8 heads of 64, with f16 inputs and f32 arithmetic. The evaluator's
time is that of `misfold eval`, less that of a function that only returns Q: starting,
reading and printing. The memory is the peak of the whole command.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np  # noqa: E402
from campaigns import ROOT, print_table  # noqa: E402

HEADS, SIZE = 8, 64


def with_numpy(q: np.ndarray, k: np.ndarray, v: np.ndarray) -> np.ndarray:
    scores = q @ k.transpose(0, 2, 1) * 0.125
    scores = np.where(np.tri(q.shape[1], dtype=bool), scores, -np.inf)
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    return np.asarray(weights @ v / weights.sum(axis=2, keepdims=True))


def best_seconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(runs))


def peak_megabytes(command: list[str]) -> float:
    """Runs `command`, and returns the most memory that any of its processes held."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misfold", default=str(ROOT / "build/bin/misfold"))
    parser.add_argument("--tokens", type=int, default=512)
    options = parser.parse_args()
    template = (ROOT / "benchmarks/attention.mlir").read_text()
    random = np.random.default_rng(1)
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "attention.mlir")
        program.write_text(template.replace("512", str(options.tokens)))
        shape = (3, HEADS, options.tokens, SIZE)
        inputs = random.standard_normal(shape).astype(np.float16)
        command = [options.misfold, "eval", str(program)]
        for name, tensor in zip("qkv", inputs, strict=True):
            np.save(Path(scratch, f"{name}.npy"), tensor)
            command.append(f"--input={scratch}/{name}.npy")
        held = peak_megabytes(command)
        ours = best_seconds(lambda: peak_megabytes(command), runs=5)
        header = template[: template.index("  %scale")].replace(
            "512", str(options.tokens)
        )
        program.write_text(header + "  return %q : !in\n}\n")
        ours -= best_seconds(lambda: peak_megabytes(command), runs=5)
    wide = inputs.astype(np.float64)
    theirs = best_seconds(lambda: with_numpy(*wide), runs=10)

    # Q, K, V and two outputs; the scores before and after the mask, and the weights.
    own = 8 * HEADS * options.tokens * (5 * SIZE + 3 * options.tokens) / 2**20
    print_table(
        ["", "misfold", "against", "ratio"],
        [
            ["s", f"{ours:.2f}", f"{theirs:.3f}, NumPy", f"{ours / theirs:.0f}"],
            [
                "MB",
                f"{held:.0f}",
                f"{own:.0f}, the tensors in f64",
                f"{held / own:.1f}",
            ],
        ],
    )


if __name__ == "__main__":
    main()
