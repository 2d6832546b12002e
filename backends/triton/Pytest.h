//===- Pytest.h - A finding as a test of Triton's own ---------------------===//

#ifndef MISFOLD_BACKENDS_TRITON_PYTEST_H
#define MISFOLD_BACKENDS_TRITON_PYTEST_H

#include "ir/case/Case.h"

namespace misfold {

/// How a kernel is compiled.
struct TritonOptions {
  unsigned warps = 4, arch = 80;
  bool fusesFloats = true;
};

/// A pytest for the kernel of `testCase`, whose IR is `text`. With `expected`
/// it runs the kernel on a GPU, and without it only compiles it.
std::string pytestFor(const Case &testCase, StringRef text,
                      const TritonOptions &options, const Tensors *expected);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TRITON_PYTEST_H
