//===- Program.h - A function under construction --------------------------===//
//
// The program is evaluated on all its inputs as it grows. A rule whose ops turn
// out to be undefined, poison or uninformative is taken back, so rules need
// only be right about types and sizes.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_PROGRAM_H
#define MISFOLD_GENERATORS_ENGINE_PROGRAM_H

#include "generators/engine/Inputs.h"
#include "ir/case/Case.h"
#include "oracles/evaluator/Machine.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

/// The size of a dimension, which is the same in every input set, and whether
/// the type hides it.
struct Dim {
  int64_t size = 1;
  bool isDynamic = false;

  bool operator==(const Dim &) const = default;
};
using Dims = SmallVector<Dim>;

Shape sizesOf(ArrayRef<Dim> dims);
mlir::RankedTensorType tensorType(ArrayRef<Dim> dims, Type element);

/// What a whole case leans towards.
struct Style {
  /// The element type of most values.
  ElementType element;
  /// How often a size or an offset is dynamic.
  unsigned dynamicPercent = 0;
  bool hasEmptySizes = false;
  /// How often a wild argument is extreme as a whole.
  int extremePercent = 0;
  /// Changes the values of the tensors and scalars that are passed in.
  uint64_t dataSeed = 0;
  /// Of a value that is offered. Larger tensors most often find nothing that
  /// smaller ones do not, and take longer.
  int64_t mostElements = 400;
};

class Program {
public:
  Program(mlir::MLIRContext &context, const Style &style);

  /// The record that is being read.
  Choices draw;
  const Style style;

  //===-- Building --------------------------------------------------------===//

  mlir::OpBuilder builder;

  template <typename Op, typename... Args>
  Op emit(Args &&...args) {
    return Op::create(builder, builder.getUnknownLoc(),
                      std::forward<Args>(args)...);
  }
  /// Emits an op of a dialect that misfold does not link.
  Operation *emit(StringRef name, ValueRange operands, mlir::TypeRange results,
                  ArrayRef<mlir::NamedAttribute> attributes = {},
                  unsigned regions = 0);
  /// Emits an op whose tensor results have `sizes` at run time.
  template <typename Op, typename... Args>
  Value emitTensor(const Shape &sizes, Args &&...args) {
    return withSizes(emit<Op>(std::forward<Args>(args)...)->getResult(0),
                     sizes);
  }
  Value withSizes(Value tensor, const Shape &sizes);

  /// A new argument of the function, with a value for each flavour.
  Value argument(Type type, function_ref<Tensor(Flavour)> value);
  Value argument(Type type, const Shape &sizes, const Filler &filler = anyData);

  /// Adds a block to `region`, and builds in it. `body` emits the terminator.
  void within(mlir::Region &region, mlir::TypeRange argumentTypes,
              function_ref<void(ValueRange)> body);
  /// Builds at the end of `block`. What it defines is at hand only meanwhile.
  void buildIn(mlir::Block &block, function_ref<void()> build);
  /// Builds in the function's own block, ahead of any enclosing op.
  Value outside(function_ref<Value()> build);
  /// Runs `rule` in the region that is being built. Returns the last value that
  /// it offers, as a scalar, a ranked tensor or a memref; or null.
  Value nested(function_ref<void(Program &)> rule);

  //===-- What is at hand -------------------------------------------------===//

  Type typeOf(ElementType type);
  Shape sizes(Value tensor) const { return tensorSizes.at(tensor); }
  Dims dims(Value tensor) const;

  /// Gives the tensor that stands for a vector or a memref among the results.
  using ToResult = Value (*)(Program &, Value);
  /// Makes `value` available to later rules, and as a result.
  void offer(Value value, ToResult toResult = nullptr) {
    offered.push_back(value);
    toResults[value] = toResult;
    share(value);
  }
  /// Makes a new operand available to later rules, but not as a result.
  void share(Value value) { available.push_back(value); }
  /// The available values that `accept` takes, oldest first.
  SmallVector<Value> values(function_ref<bool(Value)> accept) const;

  /// Notes that the index `value` is `number` in every input set.
  Value pin(Value value, int64_t number);
  ArrayRef<std::pair<Value, int64_t>> pinned() const { return pins; }

  /// The last op of this kind in the function's own block, if any.
  template <typename Op>
  Op latest() {
    auto ops = llvm::to_vector(body().getOps<Op>());
    return ops.empty() ? Op() : ops.back();
  }

  //===-- Driving ---------------------------------------------------------===//

  /// Runs `rule`, and keeps what it built if that offers something sound.
  bool attempt(function_ref<void(Program &)> rule);

  /// Gives the values on offer, oldest first, and takes them off it.
  SmallVector<Value> takeOffered() { return std::exchange(offered, {}); }

  /// Returns the last offered value, and some others that have no use.
  Case finish(Random random) &&;

private:
  mlir::Block &body() { return function.getBody().front(); }
  bool isSound(mlir::Block::iterator firstOp, size_t firstOffer);
  void evaluateAgain();

  OwningOpRef<ModuleOp> module;
  mlir::func::FuncOp function;
  /// One of each for each flavour.
  std::vector<Tensors> inputSets;
  std::vector<Machine> machines;

  llvm::DenseMap<Value, Shape> tensorSizes;
  llvm::DenseMap<Value, ToResult> toResults;
  SmallVector<Value> available, offered;
  SmallVector<std::pair<Value, int64_t>> pins;
};

/// Runs `rule`, and at times one of the rules whose ops are folded into its op.
/// A pattern needs the pair, and chance alone brings each pair together seldom.
/// No user may need an op that some version of MLIR lacks, since it cannot be
/// left out.
template <auto rule, auto... users>
void followed(Program &p) {
  // The first choice, which the mutator keeps when it draws the others again.
  constexpr std::array all = {users...};
  size_t user = p.draw.below(all.size() * 3);
  rule(p);
  if (user >= all.size() * 2)
    all[user - all.size() * 2](p);
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_PROGRAM_H
