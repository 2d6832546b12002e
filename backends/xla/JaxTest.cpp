//===- JaxTest.cpp - A finding as a Python script for JAX -----------------===//

#include "backends/xla/JaxTest.h"

#include "backends/PythonLiterals.h"
#include "backends/xla/XlaCompiler.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static constexpr StringLiteral jaxPrelude = R"(from math import inf, nan

import jax
import jax.extend
import numpy as np
from jaxlib import xla_client

jax.config.update("jax_enable_x64", True)


def array(numbers, dtype, shape):
    dtype = jax.numpy.dtype(dtype)
    if dtype.kind == "c":
        numbers = [complex(*x) for x in zip(numbers[::2], numbers[1::2])]
    return jax.device_put(np.array(numbers, dtype).reshape(shape))


def check(result, expected):
    """An expected element is a number, a range, or None for any."""
    numbers = np.asarray(result).ravel().tolist()
    if numbers and isinstance(numbers[0], complex):
        numbers = [part for x in numbers for part in (x.real, x.imag)]
    for position, (got, want) in enumerate(zip(numbers, expected)):
        if isinstance(want, tuple):
            assert want[0] <= got <= want[1], (position, got, want)
        elif want is not None:
            assert repr(got) == repr(type(got)(want)), (position, got, want)


def test_program():
    backend = jax.extend.backend.get_backend("cpu")
    devices = xla_client.DeviceList(tuple(backend.devices()[:1]))
    program = backend.compile_and_load(PROGRAM, devices, xla_client.CompileOptions())
)";

std::string jaxTestFor(const Case &testCase, StringRef program,
                       const Tensors &expected) {
  FunctionOpInterface function = testCase.function();
  std::string text = jaxPrelude.str();
  llvm::raw_string_ostream os(text);
  auto listOf = [](Type type, const Tensor &value) {
    return pythonListOf(value, getElementTypeOrSelf(type).isUnsignedInteger());
  };
  if (!expected.empty()) {
    os << "    inputs = [\n";
    for (auto [type, value] : llvm::zip_equal(function.getArgumentTypes(),
                                              testCase.inputSets.front()))
      os << formatv("        array({0}, \"{1}\", {2}),\n", listOf(type, value),
                    dtypeOf(type),
                    formatIndices(cast<ShapedType>(type).getShape()));
    os << "    ]\n    results = program.execute(inputs)\n";
    for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
      os << formatv("    check(results[{0}], {1})\n", i,
                    listOf(type, expected[i]));
  }
  os << "\n\nPROGRAM = " << pythonStringOf(program) << "\n";
  return text;
}

} // namespace misfold
