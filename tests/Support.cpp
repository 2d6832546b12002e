//===- Support.cpp - What the unit tests share ----------------------------===//

#include "tests/Support.h"
#include "backends/Targets.h"
#include "tests/PlantedPasses.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

CompilerSet &testCompilers() {
  static CompilerSet *compilers = [] {
    registerBackends();
    registerPlantedPasses();
    return new CompilerSet;
  }();
  return *compilers;
}

Case makeCase(StringRef text, StringRef passes, Tensors inputs) {
  CompilerSet &compilers = testCompilers();
  return {unwrap(CaseFile::fromText("test", text).parse(compilers.context())),
          "kernel",
          {std::move(inputs)},
          unwrap(compilers.readRecipe(passes))};
}

Tensor tensorOf(ElementType type, Shape shape, ArrayRef<double> values) {
  Tensor tensor{type, std::move(shape)};
  for (double value : values)
    tensor.elements.push_back(Element::number(type, value));
  return tensor;
}

TemporaryDirectory::TemporaryDirectory() {
  EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("misfold-test", path));
}

TemporaryDirectory::~TemporaryDirectory() {
  EXPECT_FALSE(llvm::sys::fs::remove_directories(path));
}

} // namespace misfold
