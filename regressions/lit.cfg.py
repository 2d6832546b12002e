"""Runs the regression tests: with stock tools, or for PTX with misfold's emulator.

lit regressions -D llvm_bin=/usr/lib/llvm-22/bin -D misfold_bin=build/bin

For tests of your own compiler, -D tools_bin=DIR gives the folder of its opt tool,
and -D plugins=DIR that of its pass plugins.
"""

import glob
import json
import os
import platform
import shlex
import shutil
import subprocess

import lit.formats
import lit.Test

# A fixed bug must lose its XFAIL. Debian patches lit to accept a test that passes.
lit.Test.XPASS.isFailure = True

config.name = "misfold-regressions"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.available_features.add(platform.machine())
with open("/proc/cpuinfo") as cpus:
    if {"avx512_bf16", "avx_ne_convert"} & set(cpus.read().split()):
        config.available_features.add("x86-bf16")
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params.get(
    "output", os.path.join(config.test_source_root, "..", "build", "regressions")
)

folders = map(lit_config.params.get, ("tools_bin", "misfold_bin", "llvm_bin"))
path = os.pathsep.join(
    [*map(os.path.abspath, filter(None, folders)), os.environ["PATH"]]
)
config.environment["PATH"] = path
if "MISFOLD_TOOLCHAINS" in os.environ:
    config.environment["MISFOLD_TOOLCHAINS"] = os.environ["MISFOLD_TOOLCHAINS"]
# A missing tool would let every XFAIL pass.
tools = {
    name: shutil.which(name, path=path)
    for name in ("mlir-opt", "mlir-runner", "mlir-cpu-runner", "FileCheck")
}
# Until MLIR 19, the runner had another name.
tools["mlir-runner"] = tools.pop("mlir-cpu-runner") or tools["mlir-runner"]
for name, found in tools.items():
    if not found:
        lit_config.fatal(f"cannot find {name}; give its folder with -D llvm_bin=DIR")

lib = os.path.join(os.path.dirname(os.path.realpath(tools["mlir-runner"])), "../lib")
library = min(glob.glob(glob.escape(lib) + "/libmlir_c_runner_utils.so*"), default="")
config.substitutions += [
    ("%mlir_c_runner_utils", os.path.normpath(library)),
    ("%plugins", shlex.quote(os.path.abspath(lit_config.params.get("plugins", ".")))),
    (r"(?<![-/\w])mlir-(cpu-)?runner\b", tools["mlir-runner"]),
    # One that has damaged its heap may hang in its signal handler.
    (r"(?<![-/\w])mlir-opt\b", "timeout --signal=KILL 30 mlir-opt"),
]
# A backtrace with names takes seconds.
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

# The tests that run PTX need misfold, and some of those libdevice.
needs = []
if misfold := shutil.which("misfold", path=path):
    config.available_features.add("misfold")
    needs = json.loads(
        subprocess.check_output([misfold, "doctor", "--quick", "--json"])
    )["needs"]
    if libdevice := next(x["found"] for x in needs if x["name"] == "libdevice"):
        config.available_features.add("libdevice")
        config.environment["CUDA_ROOT"] = os.path.normpath(libdevice + "/../../..")
if "MISFOLD_NO_SKIPS" in os.environ and "libdevice" not in config.available_features:
    lit_config.fatal("there is no misfold, or no libdevice; see scripts/toolchain")

# The other projects' tools are where misfold finds them.
for need in needs:
    if need["found"] and need["tools"]:
        config.available_features.add(need["name"])
    elif need["name"] in ("iree", "torch", "triton", "xla", "syntax"):
        skip = lit_config.fatal if "MISFOLD_NO_SKIPS" in os.environ else lit_config.note
        skip(f"the tests that need {need['name']} are skipped: {need['hint']}")
    for name, command in need["tools"].items():
        config.substitutions.append(
            (rf"(?<![-/\w]){name}(?![-\w])", shlex.join(command))
        )
