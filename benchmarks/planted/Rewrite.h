//===- Rewrite.h - An optimisation, and a mistake in it -------------------===//
//
// Each rewrite is right as it stands, and has one plausible mistake that can be
// switched on. examples.mlir has a program that shows it.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_BENCHMARKS_PLANTED_REWRITE_H
#define MISFOLD_BENCHMARKS_PLANTED_REWRITE_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"

namespace misfold::planted {

/// Where a rewrite builds.
struct Site {
  mlir::PatternRewriter &rewriter;
  mlir::Location location;
  /// Whether to make the mistake.
  bool slips;

  template <typename Op, typename... Args>
  Op emit(Args &&...args) {
    return Op::create(rewriter, location, std::forward<Args>(args)...);
  }

  /// A scalar, or a splat of a static shape.
  mlir::Value constant(mlir::Type type, const llvm::APInt &value);
  mlir::Value constant(mlir::Type type, const llvm::APFloat &value);

  mlir::Value index(mlir::OpFoldResult value);
  /// Static if both operands are.
  mlir::OpFoldResult add(mlir::OpFoldResult a, mlir::OpFoldResult b);
  mlir::OpFoldResult multiply(mlir::OpFoldResult a, mlir::OpFoldResult b);
};

/// What replaces the results of an op. A rewrite that gives none has built
/// nothing.
using Values = llvm::SmallVector<mlir::Value>;

struct Rewrite {
  llvm::StringLiteral name;
  llvm::StringLiteral root;
  Values (*apply)(Site &, mlir::Operation *);
};

/// `function` takes a Site and the op that it is rooted at.
template <auto function>
constexpr Rewrite rewrite(llvm::StringLiteral name) {
  using Op =
      typename llvm::function_traits<decltype(function)>::template arg_t<1>;
  return {name, Op::getOperationName(), [](Site &site, mlir::Operation *op) {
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

/// The dimensions of a slice with these static `sizes` that `type` keeps.
llvm::SmallVector<size_t> keptDimensions(llvm::ArrayRef<int64_t> sizes,
                                         mlir::ShapedType type);

/// The operand of the commutative `op` beside one that matches `constant`.
template <typename Op, typename Matcher>
mlir::Value beside(Op op, const Matcher &constant) {
  if (op && mlir::matchPattern(op.getRhs(), constant))
    return op.getLhs();
  if (op && mlir::matchPattern(op.getLhs(), constant))
    return op.getRhs();
  return nullptr;
}

} // namespace misfold::planted

#endif // MISFOLD_BENCHMARKS_PLANTED_REWRITE_H
