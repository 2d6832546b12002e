//===- Spellings.h - The syntax of other versions of MLIR -----------------===//
//
// An `opt` tool of another version is given IR in the custom form, edited to
// that version's syntax. In the custom form a tool rejects what it does not
// know. In the generic form it would silently drop an unknown property, and
// misfold would report the change in meaning as a miscompile.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_TOOL_SPELLINGS_H
#define MISFOLD_COMPILER_TOOL_SPELLINGS_H

#include "support/io/Respelling.h"

namespace misfold {

/// One difference between the syntax of the linked MLIR and another version's.
struct Spelling {
  /// A program that uses the construct, in the syntax of the linked MLIR. A
  /// tool needs this spelling if it can parse the sample only after `toTheirs`.
  llvm::StringLiteral sample;
  Respelling toTheirs, toOurs;
};

ArrayRef<Spelling> allSpellings();

/// Until MLIR 21 there were ops such as `linalg.matmul_transpose_a`. A tool has
/// them if it can parse this sample.
inline constexpr llvm::StringLiteral transposedMatmulSample = R"(
  func.func @f(%a: memref<1x1xf32>) {
    linalg.matmul_transpose_a ins(%a, %a : memref<1x1xf32>, memref<1x1xf32>)
        outs(%a : memref<1x1xf32>)
    return
  })";

/// With `toTheirs`, rewrites matmuls whose indexing maps transpose an operand
/// as ops such as `linalg.matmul_transpose_a`. Otherwise does the reverse.
std::string respellMatmuls(std::string text, bool toTheirs);

/// Rewrites the attributes of IREE's attention ops as properties, the only form
/// that IREE 3.14 accepts.
std::string withAttentionProperties(StringRef text);

/// Rewrites a tool's output where the linked MLIR could not parse it, such as
/// `vector.splat`, which has been removed. This is safe for text of any
/// version.
std::string replaceRemovedOps(std::string text);

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_SPELLINGS_H
