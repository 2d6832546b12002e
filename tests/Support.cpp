//===- Support.cpp - What the unit tests share ----------------------------===//

#include "tests/Support.h"
#include "tests/PlantedPasses.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

Compiler &testCompiler() {
  static Compiler *compiler = [] {
    registerPlantedPasses();
    return new Compiler;
  }();
  return *compiler;
}

Case makeCase(StringRef text, StringRef passes, Tensors inputs) {
  Compiler &compiler = testCompiler();
  return {unwrap(CaseFile::fromText("test", text).parse(compiler.context())),
          "kernel",
          {std::move(inputs)},
          unwrap(compiler.readRecipe(passes))};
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
