//===- Indexing.cpp - Induction variables and index expressions -----------===//

#include "generators/dialects/loops/Indexing.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

Value boundValue(Program &p, Dim number, ElementType type) {
  return p.outside([&]() -> Value {
    Element element = Element::integer(type, number.size);
    if (!type.isIndex())
      return number.isDynamic ? p.argument(p.typeOf(type),
                                           [&](Flavour) {
                                             return Tensor{type, {}, {element}};
                                           })
                              : constant(p, p.typeOf(type), element);
    if (!p.draw.chance(10))
      for (auto [value, known] : p.pinned())
        if (known == number.size &&
            !value.getDefiningOp<arith::ConstantOp>() == number.isDynamic)
          return value;
    return number.isDynamic ? indexValue(p, number.size)
                            : p.pin(constantIndex(p, number.size), number.size);
  });
}

Value smallIndex(Program &p, int64_t least, int64_t most) {
  uint64_t seed = p.draw.seed();
  return p.argument(p.builder.getIndexType(), [&](Flavour flavour) {
    return makeTensor(ElementType::index(), {}, integersIn(least, most),
                      flavour, seed);
  });
}

//===-- Expressions -------------------------------------------------------===//

static unsigned positionIn(SmallVector<Value> &list, Value value) {
  if (!llvm::is_contained(list, value))
    list.push_back(value);
  return llvm::find(list, value) - list.begin();
}

AffineExpr AffineOperands::symbol(Value value) {
  return p.builder.getAffineSymbolExpr(positionIn(symbols, value));
}

AffineExpr AffineOperands::of(Value value) {
  if (affine::isValidSymbol(value) && !p.draw.chance(30))
    return symbol(value);
  return p.builder.getAffineDimExpr(positionIn(dimensions, value));
}

AffineExpr AffineOperands::of(const Counter &counter) {
  return of(convert(p, counter.value, p.builder.getIndexType(),
                    counter.range.isUnsigned));
}

AffineExpr AffineOperands::of(Dim number) {
  return number.isDynamic ? symbol(boundValue(p, number))
                          : p.builder.getAffineConstantExpr(number.size);
}

AffineExpr AffineOperands::tripOf(const Counter &counter) {
  return (of(counter) - counter.range.lower.size)
      .floorDiv(counter.range.step.size);
}

AffineExpr AffineOperands::drawExpr(ArrayRef<AffineExpr> leaves, int depth) {
  if (depth == 0)
    return p.draw.pick(leaves);
  auto term = [&] {
    AffineExpr x = drawExpr(leaves, p.draw.below(depth));
    return x * p.draw.pick({1, 1, 1, 2, -1, 4, 3, -2, 8, 6});
  };
  AffineExpr x = term();
  if (p.draw.chance(50))
    x = x + term();
  if (p.draw.chance(50))
    x = x + p.draw.pick({1, -1, 2, 4, -3, 7, -8});

  unsigned form = p.draw.weighted({8, 4, 4, 3, 1, 1});
  if (form == 0)
    return x;
  AffineExpr y = of(Dim{p.draw.pick({2, 4, 3, 8, 2, 6, 5, 1}),
                        form == 4 || p.draw.chance(12)});
  switch (form) {
  case 1:
    return x.floorDiv(y);
  case 2:
    return x % y;
  case 3:
    return x.ceilDiv(y);
  case 4:
    return x * y;
  default:
    // `x mod y` spelled out, as the simplifier recognizes it. With `ceildiv` it
    // looks alike but is no remainder.
    return x - (p.draw.chance(30) ? x.ceilDiv(y) : x.floorDiv(y)) * y;
  }
}

AffineMap AffineOperands::map(ArrayRef<AffineExpr> results) const {
  return AffineMap::get(dimensions.size(), symbols.size(), results,
                        p.builder.getContext());
}

SmallVector<Value> AffineOperands::values() const {
  return llvm::to_vector(llvm::concat<const Value>(dimensions, symbols));
}

template <typename Op>
Value AffineOperands::emitMap(ArrayRef<AffineExpr> exprs) const {
  AffineMap whole = map(exprs);
  SmallVector<Value> used;
  for (auto [i, value] : llvm::enumerate(dimensions))
    if (whole.isFunctionOfDim(i))
      used.push_back(value);
  for (auto [i, value] : llvm::enumerate(symbols))
    if (whole.isFunctionOfSymbol(i))
      used.push_back(value);
  return p.emit<Op>(compressUnusedSymbols(compressUnusedDims(whole)), used);
}

Value AffineOperands::emitArith(AffineExpr expr) const {
  if (auto dimension = dyn_cast<AffineDimExpr>(expr))
    return dimensions[dimension.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return symbols[symbol.getPosition()];
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return boundValue(p, {number.getValue()});
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::Mod)
    return emitMap<affine::AffineApplyOp>(expr);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  return emitNamed(p,
                   kind == AffineExprKind::Add        ? "arith.addi"
                   : kind == AffineExprKind::Mul      ? "arith.muli"
                   : kind == AffineExprKind::FloorDiv ? "arith.floordivsi"
                                                      : "arith.ceildivsi",
                   {emitArith(binary.getLHS()), emitArith(binary.getRHS())});
}

Value AffineOperands::emit(AffineExpr expr) const {
  if (!isa<AffineBinaryOpExpr>(expr) || p.draw.chance(35))
    return emitArith(expr);
  return emitMap<affine::AffineApplyOp>(expr);
}

Value AffineOperands::emitExtremum(ArrayRef<AffineExpr> exprs,
                                   bool isLeast) const {
  if (exprs.size() == 2 && p.draw.chance(15))
    return emitNamed(p, isLeast ? "arith.minsi" : "arith.maxsi",
                     {emit(exprs[0]), emit(exprs[1])});
  if (exprs.size() == 1)
    return emit(exprs[0]);
  return isLeast ? emitMap<affine::AffineMinOp>(exprs)
                 : emitMap<affine::AffineMaxOp>(exprs);
}

//===-- Positions ---------------------------------------------------------===//

SmallVector<Counter> affineCounters(Counters counters) {
  return llvm::filter_to_vector(counters, [](const Counter &counter) {
    return affine::isValidDim(counter.value);
  });
}

SmallVector<Value> Point::emit() const {
  return llvm::map_to_vector(coordinates,
                             [&](AffineExpr x) { return operands.emit(x); });
}

/// A coordinate below `size` that is a shifted, scaled or reversed copy of
/// `counter`. It repeats values only if the loop has more than `size`
/// iterations.
static AffineExpr coordinateFollowing(AffineOperands &operands,
                                      const Counter &counter, int64_t size) {
  Choices &draw = operands.p.draw;
  const Range &range = counter.range;
  bool fits = range.span() <= size;
  AffineExpr x =
      fits ? operands.of(counter) - range.lower.size : operands.tripOf(counter);
  int64_t last = std::max<int64_t>(fits ? range.span() : range.trips(), 1) - 1;
  if (last >= size)
    return x % size;
  if (2 * last < size && draw.chance(12)) {
    x = x * 2;
    last *= 2;
  }
  int64_t room = size - 1 - last;
  x = x + (draw.chance(35) ? draw.range(0, room)
                           : std::clamp<int64_t>(range.lower.size, 0, room));
  return draw.chance(10) ? size - 1 - x : x;
}

static AffineExpr drawCoordinate(AffineOperands &operands, Counters counters,
                                 size_t d, int64_t size) {
  Program &p = operands.p;
  unsigned form = p.draw.weighted({24, 5, 3, 2, 2, 1});
  if (form == 5)
    return operands.of(smallIndex(p, 0, size - 1));
  if (form == 2 || counters.empty())
    return operands.of(Dim{p.draw.range(0, size - 1), drawDynamic(p)});
  if (form == 0)
    return coordinateFollowing(operands, counters[d % counters.size()], size);
  Counter a = p.draw.pick(counters), b = p.draw.pick(counters);
  if (form == 1)
    return coordinateFollowing(operands, a, size);
  if (form == 3)
    return operands.drawExpr({operands.of(a), operands.of(b)}, 1) % size;
  // The sum of two iteration numbers, as in the input of a convolution.
  AffineExpr x = operands.tripOf(a);
  x = x + operands.tripOf(b);
  return a.range.trips() + b.range.trips() - 1 <= size ? x : x % size;
}

Point drawPoint(Program &p, Counters counters, Indices sizes) {
  Point point{AffineOperands(p)};
  for (auto [d, size] : llvm::enumerate(sizes))
    point.coordinates.push_back(
        drawCoordinate(point.operands, counters, d, size));
  return point;
}

Point drawOwnPoint(Program &p, Counters counters, Indices sizes) {
  Point point{AffineOperands(p)};
  for (auto [counter, size] : llvm::zip(counters, sizes))
    point.coordinates.push_back(
        coordinateFollowing(point.operands, counter, size));
  return point;
}

/// Whether to use `affine.load` or `affine.store` rather than the memref op.
/// Where the subscripts allow it, that is likely directly inside an affine op
/// and less so elsewhere.
static bool drawAffineAccess(Program &p, const Point &point) {
  Operation *parent = p.builder.getInsertionBlock()->getParentOp();
  bool isUsual = isa_and_present<affine::AffineDialect>(parent->getDialect());
  return llvm::all_of(point.operands.values(),
                      [](Value x) { return affine::isValidDim(x); }) &&
         p.draw.chance(isUsual ? 5 : 30) != isUsual;
}

Value loadAt(Program &p, Value array, const Point &point) {
  if (isa<TensorType>(array.getType()))
    return p.emit<tensor::ExtractOp>(array, point.emit());
  if (drawAffineAccess(p, point))
    return p.emit<affine::AffineLoadOp>(
        array, point.operands.map(point.coordinates), point.operands.values());
  return p.emit<memref::LoadOp>(array, point.emit());
}

void storeAt(Program &p, Value scalar, Value buffer, const Point &point) {
  if (drawAffineAccess(p, point))
    p.emit<affine::AffineStoreOp>(scalar, buffer,
                                  point.operands.map(point.coordinates),
                                  point.operands.values());
  else
    p.emit<memref::StoreOp>(scalar, buffer, point.emit());
}

} // namespace misfold
