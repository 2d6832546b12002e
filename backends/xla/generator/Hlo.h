//===- Hlo.h - Helpers that build ops of StableHLO ------------------------===//

#ifndef MISFOLD_BACKENDS_XLA_GENERATOR_HLO_H
#define MISFOLD_BACKENDS_XLA_GENERATOR_HLO_H

#include "generators/engine/Operands.h"

namespace misfold {

/// Emits StableHLO into `p`, as unregistered ops on tensors of static shape.
struct HloBuilder {
  Program &p;
  using Attributes = ArrayRef<mlir::NamedAttribute>;

  static Type elementOf(Value tensor) { return getElementTypeOrSelf(tensor); }
  Type drawElement() const;
  /// A new tensor: usually a function argument, and otherwise a constant.
  Value fresh(const Shape &sizes, Type element,
              const Filler &filler = anyData) const;
  /// An operand with the type of `model`: a value that the program already has,
  /// or a new argument or constant.
  Value sameType(Value model) const;
  /// Usually the most recent tensor that has `leastRank`, and otherwise an
  /// older or a new one. It is never empty.
  Value mainTensor(size_t leastRank = 0) const;
  Value splat(const Shape &sizes, Type element, double number) const;

  /// Emits `stablehlo.<name>`. Its element type is `element`, or that of the
  /// first operand.
  Value op(StringRef name, ValueRange operands, const Shape &sizes,
           Attributes attributes = {}, Type element = nullptr,
           unsigned regions = 0) const;
  Value elementwise(StringRef name, ValueRange operands) const;
  Value compare(StringRef direction, Value a, Value b) const;
  Value convert(Value tensor, Type element) const;
  Value iota(const Shape &sizes, Type element, int64_t axis) const;
  Value broadcast(Value tensor, const Shape &sizes, const Shape &axes) const;
  Value reshape(Value tensor, const Shape &sizes) const {
    return op("reshape", tensor, sizes);
  }
  /// Each pair has a dimension of `a` and one of `b`.
  using AxisPairs = ArrayRef<std::pair<int64_t, int64_t>>;
  Value dot(Value a, Value b, AxisPairs batch, AxisPairs contracted,
            Type element = nullptr) const;
  /// `combiner` names a binary op, such as "add".
  Value reduce(Value tensor, const Shape &axes, StringRef combiner) const;
  StringRef drawCombiner(Type element) const;
  Value identityOf(StringRef combiner, Type element) const;
  /// Gives the op of `result` a region that applies `combiner` to its
  /// arguments, or yields the second if `combiner` is empty.
  Value withCombiner(Value result, StringRef combiner) const;
  /// Fills `region` with `body`, which returns what to yield.
  void fill(mlir::Region &region, mlir::TypeRange arguments,
            function_ref<SmallVector<Value>(ValueRange)> body) const;

  mlir::NamedAttribute integer(StringRef name, int64_t number) const;
  mlir::NamedAttribute integers(StringRef name, const Shape &numbers) const;
  /// The attribute `#stablehlo.<text>`.
  mlir::NamedAttribute own(StringRef name, const Twine &text) const;
};

/// The numbers below `count`, without `skipped`.
Shape axesBelow(size_t count, ArrayRef<int64_t> skipped = {});

} // namespace misfold

#endif // MISFOLD_BACKENDS_XLA_GENERATOR_HLO_H
