"""Runs the regression tests with stock tools.

lit regressions -D llvm_bin=/usr/lib/llvm-22/bin
"""

import os
import platform
import shutil

import lit.formats

config.name = "misfold-regressions"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.available_features.add(platform.machine())
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params.get(
    "output", os.path.join(config.test_source_root, "..", "build", "regressions")
)

path = os.pathsep.join([lit_config.params.get("llvm_bin", ""), os.environ["PATH"]])
config.environment["PATH"] = path
# A missing tool would let every XFAIL pass.
for tool in ("mlir-opt", "mlir-runner", "FileCheck"):
    if not shutil.which(tool, path=path):
        lit_config.fatal(f"cannot find {tool}; give its folder with -D llvm_bin=DIR")

runner = os.path.realpath(shutil.which("mlir-runner", path=path))
library = os.path.join(os.path.dirname(runner), "../lib/libmlir_c_runner_utils.so")
config.substitutions.append(("%mlir_c_runner_utils", os.path.normpath(library)))
