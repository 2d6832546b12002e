//===- JaxTest.h - A finding as a Python script for JAX -------------------===//

#ifndef MISFOLD_BACKENDS_XLA_JAXTEST_H
#define MISFOLD_BACKENDS_XLA_JAXTEST_H

#include "ir/case/Case.h"

namespace misfold {

/// A pytest file that compiles `program`, the text of `testCase`. If `expected`
/// is not empty, it also runs the first input set and compares the results.
std::string jaxTestFor(const Case &testCase, StringRef program,
                       const Tensors &expected);

} // namespace misfold

#endif // MISFOLD_BACKENDS_XLA_JAXTEST_H
