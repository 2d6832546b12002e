"""Runs the tests that drive the misfold binary. ctest supplies the parameters."""

import os

import lit.formats

config.name = "misfold"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["output"]

config.environment["PATH"] = os.pathsep.join(
    [
        lit_config.params["misfold_bin"],
        lit_config.params["llvm_bin"],
        os.environ["PATH"],
    ]
)
library = os.path.join(
    lit_config.params["llvm_bin"], "../lib/libmlir_c_runner_utils.so"
)
config.substitutions += [
    ("%mlir_c_runner_utils", os.path.normpath(library)),
    ("%regressions", os.path.join(config.test_source_root, "..", "regressions")),
    # `%exits 2 COMMAND` fails unless COMMAND exits with 2.
    ("%exits", os.path.join(config.test_source_root, "exits.sh")),
]
