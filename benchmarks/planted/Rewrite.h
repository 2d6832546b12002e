//===- Rewrite.h - Rewrites with a bug that can be switched on ------------===//
//
// Each rewrite is correct by default, and has one plausible bug that can be
// switched on. For each, examples.mlir has a function that the bug miscompiles.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BENCHMARKS_PLANTED_REWRITE_H
#define MISFOLD_BENCHMARKS_PLANTED_REWRITE_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"

namespace misfold::planted {

/// What a rewrite needs to build its replacement ops.
struct RewriteSite {
  mlir::PatternRewriter &rewriter;
  mlir::Location location;
  /// Whether the rewrite's planted bug is switched on.
  bool isBugOn;

  template <typename Op, typename... Args>
  Op emit(Args &&...args) {
    return Op::create(rewriter, location, std::forward<Args>(args)...);
  }

  /// Creates a scalar constant, or a splat if `type` has a static shape.
  mlir::Value constant(mlir::Type type, const llvm::APInt &value);
  mlir::Value constant(mlir::Type type, const llvm::APFloat &value);

  mlir::Value index(mlir::OpFoldResult value);
  /// Index arithmetic that folds to an attribute if both operands are
  /// constants.
  mlir::OpFoldResult add(mlir::OpFoldResult a, mlir::OpFoldResult b);
  mlir::OpFoldResult multiply(mlir::OpFoldResult a, mlir::OpFoldResult b);
};

/// The replacements for an op's results. A rewrite that does not match returns
/// none, and must not have created any op.
using Values = llvm::SmallVector<mlir::Value>;

struct Rewrite {
  llvm::StringLiteral name;
  llvm::StringLiteral root;
  Values (*apply)(RewriteSite &, mlir::Operation *);
};

/// Makes a table row from `function`, whose parameters are a RewriteSite and
/// the op to rewrite. The type of that op determines the pattern's root.
template <auto function>
constexpr Rewrite rewrite(llvm::StringLiteral name) {
  using Op =
      typename llvm::function_traits<decltype(function)>::template arg_t<1>;
  return {name, Op::getOperationName(),
          [](RewriteSite &site, mlir::Operation *op) {
            return function(site, llvm::cast<Op>(op));
          }};
}

llvm::ArrayRef<Rewrite> indexingRewrites();
llvm::ArrayRef<Rewrite> shapeRewrites();
llvm::ArrayRef<Rewrite> specialValueRewrites();
llvm::ArrayRef<Rewrite> precisionRewrites();

/// Whether `type` is a scalar or has a static shape.
bool isStatic(mlir::Type type);
bool hasFlags(mlir::arith::FastMathFlags flags,
              mlir::arith::FastMathFlags wanted);

/// For a slice with the static `sizes` and the result `type`, the dimensions
/// that are not dropped by rank reduction.
llvm::SmallVector<size_t> keptDimensions(llvm::ArrayRef<int64_t> sizes,
                                         mlir::ShapedType type);

/// If one operand of the commutative `op` matches `constant`, returns the
/// other. Returns null otherwise, or if `op` is null.
template <typename Op, typename Matcher>
mlir::Value otherOperand(Op op, const Matcher &constant) {
  if (op && mlir::matchPattern(op.getRhs(), constant))
    return op.getLhs();
  if (op && mlir::matchPattern(op.getLhs(), constant))
    return op.getRhs();
  return nullptr;
}

} // namespace misfold::planted

#endif // MISFOLD_BENCHMARKS_PLANTED_REWRITE_H
