//===- Spellings.h - The syntax of other versions of MLIR -----------------===//
//
// Tools are given the custom form. They reject what they do not know in it,
// whereas in the generic form they would drop an unknown property, and then be
// blamed for the change in meaning.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_TOOL_SPELLINGS_H
#define MISFOLD_COMPILER_TOOL_SPELLINGS_H

#include "ir/MLIR.h"

namespace misfold {

/// A regular expression, and what to put for each of its matches.
struct Respelling {
  llvm::StringLiteral from, to;

  std::string apply(StringRef text) const;
};

/// Something that another version writes otherwise.
struct Spelling {
  /// A program that has it, as the linked MLIR writes it. It applies to a tool
  /// that reads this only after `toTheirs`.
  llvm::StringLiteral sample;
  Respelling toTheirs, toOurs;
};

ArrayRef<Spelling> allSpellings();

/// Until 21 there were ops such as `linalg.matmul_transpose_a`, which a tool
/// has if it reads this.
inline constexpr llvm::StringLiteral transposedMatmulSample = R"(
  func.func @f(%a: memref<1x1xf32>) {
    linalg.matmul_transpose_a ins(%a, %a : memref<1x1xf32>, memref<1x1xf32>)
        outs(%a : memref<1x1xf32>)
    return
  })";

/// Writes matmuls with a transposed operand as those ops, or the other way
/// round.
std::string respellMatmuls(std::string text, bool toTheirs);

/// Writes the attributes of IREE's attention ops as properties, which is all
/// that IREE 3.14 reads.
std::string withAttentionProperties(StringRef text);

/// Replaces ops that the linked MLIR no longer has. No probe is needed for it.
std::string replaceRemovedOps(std::string text);

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_SPELLINGS_H
