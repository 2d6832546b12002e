//===- PythonLiterals.h - Values as Python source, for tests --------------===//

#ifndef MISFOLD_BACKENDS_PYTHONLITERALS_H
#define MISFOLD_BACKENDS_PYTHONLITERALS_H

#include "ir/values/Tensor.h"
#include "support/LLVM.h"

namespace misfold {

/// The exact `x`. It may be `inf` or `nan`, which the test must import.
std::string pythonNumberOf(ElementType type, const Element &x,
                           bool isUnsigned = false);
/// A flat list of numbers, with a pair for a range and None for any value.
std::string pythonListOf(const Tensor &value, bool isUnsigned = false);
/// `text` in triple quotes, starting on a new line.
std::string pythonStringOf(StringRef text);

} // namespace misfold

#endif // MISFOLD_BACKENDS_PYTHONLITERALS_H
