#!/usr/bin/env python3
"""Checks the evaluator's torch ops against PyTorch itself.

Each function is exported through torch-mlir, once as written and once decomposed.
PyTorch's results must lie within the bounds that `misfold eval` gives for the same
inputs, and those bounds must be tight. The script exits with 1 if any do not.

Run it with a Python that has torch, and torch_mlir on its PYTHONPATH.
"""

import argparse
import importlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from campaigns import ROOT, print_table

torch = importlib.import_module("torch")
fx = importlib.import_module("torch_mlir.fx")
F = torch.nn.functional
WIDEST = 1e-3
# A decomposition is another formula than the one that PyTorch has computed by.
DECOMPOSITION_ERROR = 2e-7

# Each takes x of 2 by 3 by 4, w of 4 by 4, and i, 3 different indices below 3.
FUNCTIONS: dict[str, Callable[[Any, Any, Any], Any]] = {
    "arithmetic": lambda x, w, i: (2 - x * w[0]).sub(w[1], alpha=3) / (x * x + 1),
    "functions": lambda x, w, i: (x.exp(), x.abs().log(), x.abs().rsqrt(), x.tanh()),
    "powers": lambda x, w, i: (x**2, x.abs() ** 1.5, x.reciprocal(), x.cos(), x.erf()),
    "activations": lambda x, w, i: (x.relu(), x.sigmoid(), F.silu(x), x.clamp(-1, 0.5)),
    "gelu": lambda x, w, i: (F.gelu(x), F.gelu(x, approximate="tanh")),
    "comparisons": lambda x, w, i: ((x > 0) & ~(x <= w[0]), i == 1, i < 1.5),
    "masks": lambda x, w, i: (
        x.masked_fill(w[0] > 0, 7),
        x.where(x > 0, -x),
        w.triu(1),
    ),
    "conversions": lambda x, w, i: ((x * 9).int(), x.double(), i.float(), i.bool()),
    "factories": lambda x, w, i: (torch.arange(2, 8, 2) + i, torch.full([4], 2.5) * x),
    "matmul": lambda x, w, i: (x @ w, w[0] @ w, x @ w[0], x @ x.transpose(1, 2), w.t()),
    "linear": lambda x, w, i: (F.linear(x, w[:3]), F.linear(x, w, w[0])),
    "sums": lambda x, w, i: (x.sum(), x.sum([0, 2], True), x.mean(-1), x.cumsum(1)),
    "extremes": lambda x, w, i: (
        *x.max(1),
        *x.min(-1, True),
        x.argmax(),
        x.amax([0, 1]),
    ),
    "truth": lambda x, w, i: ((x > -1).all(1), (x > 1).any(-1, True)),
    "softmax": lambda x, w, i: (
        x.softmax(1),
        x.masked_fill(x > 1, -np.inf).softmax(-1),
    ),
    "layer_norm": lambda x, w, i: (
        F.layer_norm(x, [4], w[0], w[1]),
        F.layer_norm(x, [3, 4]),
    ),
    "rms_norm": lambda x, w, i: F.rms_norm(x, [4], w[0], 1e-5),
    "index": lambda x, w, i: (x[:, i], x[:, i, i - 3], x[i[:1] * 0, :, i]),
    "index_put": lambda x, w, i: (
        w.index_put([i], x[0]),
        w.index_put([i * 0, i], x[0, 0, 0], True),
    ),
    "scatter": lambda x, w, i: (
        w.scatter(1, i[None], x[0]),
        w.scatter_add(0, i[:, None] * 0, w),
    ),
    "topk": lambda x, w, i: (
        *x.topk(2, 1),
        *x.topk(3, largest=False),
        *x.sort(0, True),
    ),
    "attention": lambda x, w, i: F.scaled_dot_product_attention(
        x, x, x, is_causal=True
    ),
}


def export(
    function: Callable[..., Any], inputs: Sequence[Any], decomposes: bool
) -> str:
    module = type(
        "Module", (torch.nn.Module,), {"forward": lambda _, x, w, i: function(x, w, i)}
    )
    kind = "torch" if decomposes else "raw"
    table: dict[Any, Any] | None = None if decomposes else {}
    return str(
        fx.export_and_import(
            module(), *inputs, output_type=kind, decomposition_table=table
        )
    )


def verdict(
    misfold: str, text: str, inputs: Sequence[Any], results: Any, slack: float
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        command = [misfold, "eval", "-", "--json"]
        for number, tensor in enumerate(inputs):
            np.save(path := Path(folder) / f"{number}.npy", tensor.numpy())
            command.append(f"--input={path}")
        done = subprocess.run(command, input=text, capture_output=True, text=True)
    if not done.stdout:
        return done.stderr.strip()
    (evaluation,) = json.loads(done.stdout)["results"]
    if evaluation["status"] != "ok":
        return str(evaluation["reason"])
    wanted = results if isinstance(results, tuple) else [results]
    for number, (output, tensor) in enumerate(
        zip(evaluation["outputs"], wanted, strict=True)
    ):
        if "unknown" in output["values"] or np.max(output.get("errors", 0)) > WIDEST:
            return f"result {number} has no tight bound"
        values = np.array(output["values"], float)
        # The values are printed as the shortest decimals of their own type.
        allowed = np.array(output.get("errors", 0)) + (6e-8 + slack) * np.abs(values)
        if not np.all(np.abs(values - tensor.double().numpy().ravel()) <= allowed):
            return f"result {number} differs"
    return "agrees"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misfold", default=str(ROOT / "build/bin/misfold"))
    misfold = parser.parse_args().misfold
    torch.manual_seed(1)
    inputs = [torch.randn(2, 3, 4), torch.randn(4, 4), torch.tensor([2, 0, 1])]
    rows = [
        [name]
        + [
            verdict(
                misfold,
                export(function, inputs, decomposes),
                inputs,
                function(*inputs),
                slack,
            )
            for decomposes, slack in [(False, 0), (True, DECOMPOSITION_ERROR)]
        ]
        for name, function in FUNCTIONS.items()
    ]
    print_table([f"PyTorch {torch.__version__}", "as written", "decomposed"], rows)
    sys.exit(any(cell != "agrees" for row in rows for cell in row[1:]))


if __name__ == "__main__":
    main()
