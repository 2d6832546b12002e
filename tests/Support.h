//===- Support.h - What the unit tests share ------------------------------===//

#ifndef MISFOLD_TESTS_SUPPORT_H
#define MISFOLD_TESTS_SUPPORT_H

#include "ir/case/CaseFile.h"
#include "oracles/judge/Judge.h"

#include <gtest/gtest.h>

namespace misfold {

/// One compiler for all tests. It has the passes of PlantedPasses.cpp too.
CompilerSet &testCompilers();

/// The value of `result`; an error ends the test program, with its message.
template <typename T>
T unwrap(Expected<T> result) {
  if (!result)
    llvm::reportFatalInternalError(result.takeError());
  return std::move(*result);
}

/// A case that runs `@kernel` of `text` on `inputs`.
Case makeCase(StringRef text, StringRef passes, Tensors inputs = {});

Tensor tensorOf(ElementType type, Shape shape, ArrayRef<double> values);
inline Tensor i32s(Shape shape, ArrayRef<double> values) {
  return tensorOf(ElementType::integer(32), std::move(shape), values);
}

inline constexpr ElementType floatTypes[] = {
    ElementType::f16(), ElementType::bf16(), ElementType::f32(),
    ElementType::f64()};

/// A folder that is removed with all it holds.
class TemporaryDirectory {
public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  ~TemporaryDirectory();

  std::string operator/(StringRef name) const {
    return (path + "/" + name).str();
  }

private:
  llvm::SmallString<64> path;
};

} // namespace misfold

#endif // MISFOLD_TESTS_SUPPORT_H
