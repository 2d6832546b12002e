"""Checks a Triton kernel for miscompiles, races and stray accesses, without a GPU.

    def test_softmax():
        x = torch.randn(8, 100)
        misfold.check_kernel(softmax, (8,), torch.empty_like(x), x, 100, BLOCK=128)

The kernel becomes TTIR, which `misfold check` evaluates, compiles with this Python's
Triton, and runs on its PTX emulator.
"""

import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy
import triton.language
from triton._C.libtriton import ir, passes
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, make_backend
from triton.runtime import Autotuner, Heuristics
from triton.runtime.jit import create_function_from_signature

Keywords = dict[str, Any]
Grid = Sequence[int] | Callable[[Keywords], Sequence[int]]

DEFAULT_ARCHITECTURES = ("sm80", "sm90")
# The names of PyTorch's and NumPy's types that Triton spells in another way.
TRITON_TYPES = {
    "bool": "int1",
    "float8_e4m3fn": "float8e4nv",
    "float8_e5m2": "float8e5",
}
# Each fills the gaps of strided tensors in one evaluation. They differ in every type.
GAP_VALUES = (0, 96)


class _Buffer:
    """The memory that a kernel sees of a tensor: from its first element to its last."""

    def __init__(self, tensor: Any) -> None:
        name = str(tensor.dtype).removeprefix("torch.")
        self.dtype = getattr(triton.language, TRITON_TYPES.get(name, name), None)
        if not isinstance(self.dtype, triton.language.dtype):
            raise TypeError(f"Triton has no type for a tensor of {name}")
        if isinstance(tensor, numpy.ndarray):
            self.address = tensor.ctypes.data
            strides = [stride // tensor.itemsize for stride in tensor.strides]
            elements = tensor
        else:
            self.address = tensor.data_ptr()
            strides = tensor.stride()
            tensor = tensor.detach().cpu()
            # NumPy has no bf16 and no 8-bit floats.
            elements = (tensor.double() if self.dtype.is_floating() else tensor).numpy()
        if min(strides, default=0) < 0:
            raise ValueError("a tensor has a negative stride")
        positions = numpy.tensordot(
            numpy.array(strides, int), numpy.indices(tensor.shape), 1
        )
        self.addresses = self.address + positions * tensor.itemsize
        self.is_gap = numpy.ones(positions.max(initial=-1) + 1, bool)
        self.is_gap[positions] = False
        flat = numpy.zeros(self.is_gap.size, elements.dtype)
        flat[positions] = elements
        # MLIR's integers have no sign.
        self.values = flat.view(f"i{flat.itemsize}") if flat.dtype.kind == "u" else flat

    def data_ptr(self) -> int:
        """Triton specializes a kernel on whether this is a multiple of 16."""
        return int(self.address)


def _variants(
    kernel: Any, args: Sequence[Any], keywords: Keywords
) -> Iterator[tuple[Any, Keywords]]:
    """The kernel under its decorators, once for each configuration of an autotuner."""
    if isinstance(kernel, Autotuner):
        kernel.nargs = dict(zip(kernel.arg_names, args, strict=False))
        for config in kernel.prune_configs(keywords):
            yield from _variants(kernel.fn, args, keywords | config.all_kwargs())
    elif isinstance(kernel, Heuristics):
        keywords = dict(keywords)
        for name, heuristic in kernel.values.items():
            named = dict(zip(kernel.arg_names, args, strict=False))
            keywords[name] = heuristic(named | keywords)
        yield from _variants(kernel.fn, args, keywords)
    elif isinstance(kernel, triton.JITFunction):
        yield kernel, keywords
    else:
        raise TypeError(f"expected a function with @triton.jit, but got {kernel!r}")


def _wrapped(value: Any) -> Any:
    if isinstance(value, numpy.generic):
        return value.item()
    is_tensor = isinstance(value, numpy.ndarray) or hasattr(value, "data_ptr")
    return _Buffer(value) if is_tensor else value


def _stores(
    folder: Path, buffers: dict[str, _Buffer], case: Sequence[str], gap_value: int
) -> dict[int, Any]:
    """The final values of the arguments that the kernel stores to, by number."""
    for name, buffer in buffers.items():
        buffer.values[buffer.is_gap] = gap_value
        numpy.save(folder / f"{name}.npy", buffer.values)
    evaluated = subprocess.run(
        ["misfold", "eval", "--json", *case], stdout=subprocess.PIPE
    )
    return {
        int(effect["name"].removeprefix("argument ")): numpy.array(
            effect["values"], object
        )
        for effect in json.loads(evaluated.stdout)["results"][0].get("effects", [])
    }


def _check_views(folder: Path, arguments: Keywords, case: Sequence[str]) -> None:
    """Fails on accesses that `check` allows, as it gives each tensor a whole buffer."""
    buffers = {name: x for name, x in arguments.items() if isinstance(x, _Buffer)}
    overlaps = {
        a: b
        for a, b in itertools.permutations(buffers, 2)
        if numpy.isin(buffers[a].addresses, buffers[b].addresses).any()
    }
    strided = [name for name, buffer in buffers.items() if buffer.is_gap.any()]
    if not overlaps and not strided:
        return
    outputs: list[dict[str, Any]] = []
    for gap_value in GAP_VALUES:
        outputs.append({})
        for number, values in _stores(folder, buffers, case, gap_value).items():
            name = list(arguments)[number]
            if name in overlaps:
                raise ValueError(
                    f"the kernel stores to {name}, which overlaps {overlaps[name]}"
                )
            gaps = buffers[name].is_gap
            if (values[gaps] != buffers[name].values[gaps]).any():
                raise AssertionError(
                    f"the kernel stores between the elements of {name}"
                )
            outputs[-1][name] = values[~gaps].tolist()
    if outputs[0] != outputs[1]:
        raise AssertionError(
            "the kernel's results depend on the memory between the elements of "
            + " or ".join(strided)
        )


def _write_case(
    folder: Path, kernel: Any, grid: Grid, args: Sequence[Any], keywords: Keywords
) -> list[str]:
    """Writes the TTIR and the inputs of a launch. Returns the flags that check it."""
    arch = int(keywords["arch"].removeprefix("sm"))
    backend = make_backend(GPUTarget("cuda", arch, 32))
    bind = create_function_from_signature(kernel.signature, kernel.params, backend)
    given = dict(zip(kernel.arg_names, args, strict=False)) | keywords
    keywords = {name: _wrapped(value) for name, value in keywords.items()}
    bound, specialization, rest = bind(*map(_wrapped, args), **keywords)
    options, signature, constants, attributes = kernel._pack_args(
        backend, keywords, bound, specialization, rest
    )
    if options.num_ctas != 1:
        raise ValueError("the emulator has no clusters, so num_ctas must be 1")

    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    module = ASTSource(kernel, signature, constants, attributes).make_ir(
        backend.target,
        options,
        backend.get_codegen_implementation(options),
        backend.get_module_map(),
        context,
    )
    # All other passes are left to misfold, which then checks them too.
    inliner = ir.pass_manager(context)
    passes.common.add_inliner(inliner)
    inliner.run(module, "inline")

    sizes = ", ".join(
        str(int(n)) for n in (grid(bound | given) if callable(grid) else grid)
    )
    text, kernels = re.subn(
        r"(tt\.func public .* attributes \{)",
        rf"\1misfold.grid = array<i64: {sizes}>, ",
        module.str_nodebug(),
    )
    if kernels != 1:
        raise RuntimeError(f"misfold cannot read the IR of Triton {triton.__version__}")
    (folder / "kernel.mlir").write_text(text)

    case = [str(folder / "kernel.mlir"), f"--function={kernel.__name__}"]
    arguments = {name: x for name, x in bound.items() if signature[name] != "constexpr"}
    for name, value in arguments.items():
        if isinstance(value, tuple):
            raise TypeError(
                f"the argument {name} is a tuple, which misfold cannot pass"
            )
        if isinstance(value, _Buffer):
            numpy.save(folder / f"{name}.npy", value.values)
            case.append(f"--input={folder / name}.npy")
        else:
            case.append(f"--input={int(value) if isinstance(value, bool) else value!r}")
    _check_views(folder, arguments, case)
    return [
        *case,
        "--target=triton",
        "--device=emulated",
        f"--tuning=--triton-arch={arch} --triton-num-warps={options.num_warps} "
        f"--triton-num-stages={options.num_stages} "
        f"--triton-fp-fusion={int(options.enable_fp_fusion)}",
    ]


def _headline(done: subprocess.CompletedProcess[str]) -> str:
    """Says whose fault a failed check is."""
    if done.returncode == 1:
        return "Triton compiles the kernel wrongly."
    if ": triton: undefined" in done.stdout:
        return "The kernel has a bug, such as a race or an access out of bounds."
    return "misfold cannot judge the kernel."


def check_kernel(kernel: Any, grid: Grid, *args: Any, **keywords: Any) -> None:
    """Checks the launch `kernel[grid](*args, **keywords)`, and leaves `args` unchanged.

    Tensors are PyTorch's or NumPy's. The launch is compiled for sm80 and for sm90,
    unless `arch` names one, and with each configuration of an autotuner. Raises an
    AssertionError if misfold has a finding, or cannot judge the launch.
    """
    __tracebackhide__ = True
    program = shutil.which("misfold")
    if not program:
        raise FileNotFoundError("the misfold program is not on PATH")
    for function, options in _variants(kernel, args, keywords):
        for arch in [options["arch"]] if "arch" in options else DEFAULT_ARCHITECTURES:
            folder = Path(tempfile.mkdtemp(prefix="misfold-"))
            flags = _write_case(folder, function, grid, args, options | {"arch": arch})
            done = subprocess.run(
                [program, "check", *flags],
                env=os.environ | {"MISFOLD_PYTHON": sys.executable},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            if done.returncode != 0:
                python = f"MISFOLD_PYTHON={sys.executable}"
                command = shlex.join(["env", python, "misfold", "check", *flags])
                raise AssertionError(
                    f"{_headline(done)}\n{done.stdout}\nTo run this again: {command}"
                )
            shutil.rmtree(folder)
