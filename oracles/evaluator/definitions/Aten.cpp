//===- Aten.cpp - What the definitions of torch ops share -----------------===//

#include "oracles/evaluator/definitions/Aten.h"

#include "ir/case/ForeignDialects.h"
#include "oracles/evaluator/dialects/Torch.h"

using namespace mlir;

namespace misfold {

bool Aten::isNone(int64_t operand) const {
  return misfold::isNone(d.rawOperand(operand));
}

int64_t Aten::constantOf(Value value) {
  Operation *op = value.getDefiningOp();
  auto number = op ? op->getAttrOfType<IntegerAttr>("value") : nullptr;
  requireSupported(bool(number),
                   "only supported with constant dimensions and flags");
  return number.getValue().getSExtValue();
}

ValueRange Aten::list(int64_t operand) const {
  Operation *op = d.rawOperand(operand).getDefiningOp();
  requireSupported(op && op->getName().getStringRef() ==
                             "torch.prim.ListConstruct",
                   "only supported on a list that comes directly from "
                   "torch.prim.ListConstruct");
  return op->getOperands();
}

Exprs Aten::sizes(int64_t operand) const {
  Exprs all;
  for (Value size : list(operand))
    all.push_back(d.use(size).toIndex());
  return all;
}

static int64_t normalized(int64_t axis, int64_t rank) {
  requireSupported(rank > 0, "not supported on a tensor of rank 0");
  requireValid(axis >= -rank && axis < rank,
               "there is no dimension " + Twine(axis));
  return (axis + rank) % rank;
}

int64_t Aten::axis(int64_t operand, const Expr &tensor) const {
  return normalized(constant(operand), tensor.rank());
}

Axes Aten::axes(int64_t operand, const Expr &tensor) const {
  if (builtinTypeOf(d.rawOperand(operand).getType()).isInteger())
    return {axis(operand, tensor)};
  Axes all;
  for (Value given : isNone(operand) ? ValueRange() : list(operand))
    all.push_back(normalized(constantOf(given), tensor.rank()));
  return all.empty() ? axesIn(0, tensor.rank()) : all;
}

Definer::Read Aten::broadcastRead(Value tensor, int64_t rank) const {
  Definer::Read read = {d.use(tensor), {}};
  requireValid(read.tensor.rank() <= rank, "cannot broadcast to a lower rank");
  if (auto type = dyn_cast<RankedTensorType>(builtinTypeOf(tensor.getType())))
    for (int64_t size : type.getShape())
      read.loops.push_back(
          size == 1 ? -1 : rank - type.getRank() + read.loops.count());
  return read;
}

Exprs Aten::commonSizes(ValueRange tensors, int64_t skipped) const {
  int64_t rank = skipped;
  for (Value tensor : tensors)
    rank = std::max(rank, d.use(tensor).rank());
  Exprs common(rank, d.index(1));
  for (Value tensor : tensors)
    for (auto [loop, size] : llvm::zip_equal(broadcastRead(tensor, rank).loops,
                                             d.use(tensor).sizes()))
      if (loop >= 0)
        common[loop] = size;
  return common.select(axesIn(0, rank - skipped));
}

Expr Aten::zip(ValueRange tensors, Definer::Element element) const {
  Exprs common = commonSizes(tensors);
  std::vector<Definer::Read> reads;
  for (Value tensor : tensors)
    reads.push_back(broadcastRead(tensor, common.count()));
  return d.reduce(common, {}, reads, {}, [&](const Definer::Iteration &x) {
    return Exprs{element(x.in)};
  })[0];
}

Expr Aten::asResult(const Expr &tensor) const {
  Expr zero = d.resultZero();
  return d.map({tensor}, [&](const Exprs &x) { return x[0].to(zero); });
}

Expr Aten::number(int64_t operand, const Expr &model) const {
  Expr given = d.operand(operand), rounded = given.to(model);
  if (!model.isFloat() || model.width() >= 32)
    return rounded;
  Expr wide = d.constant(d.builder.getF64Type(), 0),
       size = magnitude(given.to(wide));
  const llvm::fltSemantics &format =
      cast<FloatType>(model.element()).getFloatSemantics();
  Expr isInRange =
      (size >= APFloat::getSmallestNormalized(format).convertToDouble()) &
      (size < APFloat::getLargest(format).convertToDouble());
  return choose(rounded.to(wide) == given.to(wide), rounded,
                unknownIf(~isInRange, within(rounded, 1, rounded)));
}

void addAten(DefinitionTable &table, std::initializer_list<StringRef> names,
             const std::function<Exprs(const Aten &)> &rule) {
  for (StringRef name : names)
    table.rules[("torch.aten." + name).str()] = [rule](Definer &d) {
      return rule({d});
    };
}

} // namespace misfold
