//===- Expression.cpp - Random expressions of arith and math ops ----------===//

#include "generators/engine/Expression.h"

#include "generators/dialects/tensor/Links.h"

using namespace mlir;

namespace misfold {

Type withElement(Value value, Type element) {
  auto tensor = dyn_cast<TensorType>(value.getType());
  return tensor ? tensor.clone(element) : element;
}

Operation *recordResultSizes(Program &p, Operation *op) {
  Value operand = op->getOperands().back();
  if (isa<TensorType>(operand.getType()))
    for (Value result : op->getResults())
      p.withSizes(result, p.sizes(operand));
  return op;
}

Value emitNamed(Program &p, StringRef name, ValueRange operands, Type type) {
  OperationState state(p.builder.getUnknownLoc(), name, operands,
                       type ? type : operands.back().getType());
  return recordResultSizes(p, p.builder.create(state))->getResult(0);
}

Value convert(Program &p, Value value, Type type, bool asUnsigned) {
  ElementType from = kindOf(value), to = *elementTypeOf(type);
  if (from == to)
    return value;
  auto via = [&](ElementType middle) {
    return convert(p, convert(p, value, p.typeOf(middle), asUnsigned), type,
                   asUnsigned);
  };
  StringRef name;
  if (from.isIndex() || to.isIndex()) {
    if (from.isFloat() || to.isFloat())
      return via(ElementType::integer(64));
    name = asUnsigned ? "arith.index_castui" : "arith.index_cast";
  } else if (from.isFloat() && to.isFloat()) {
    if (from.width == to.width)
      return via(ElementType::f32());
    name = from.width < to.width ? "arith.extf" : "arith.truncf";
  } else if (from.isFloat()) {
    name = asUnsigned ? "arith.fptoui" : "arith.fptosi";
  } else if (to.isFloat()) {
    name = asUnsigned ? "arith.uitofp" : "arith.sitofp";
  } else if (from.width < to.width) {
    name = asUnsigned ? "arith.extui" : "arith.extsi";
  } else {
    name = "arith.trunci";
  }
  return emitNamed(p, name, value, withElement(value, type));
}

Value eitherWay(Program &p, StringRef name, Value a, Value b) {
  return p.draw.chance(30) ? emitNamed(p, name, {b, a})
                           : emitNamed(p, name, {a, b});
}

Combiner drawCombiner(Program &p, Type type) {
  ElementType element = *elementTypeOf(type);
  auto real = Element::real;
  if (element.isFloat()) {
    Combiner sum{"arith.addf", real(-0.0)};
    return p.draw.pick<Combiner>({sum,
                                  sum,
                                  sum,
                                  {"arith.maximumf", real(-INFINITY)},
                                  {"arith.minimumf", real(INFINITY)},
                                  {"arith.maxnumf", real(NAN)},
                                  {"arith.minnumf", real(NAN)},
                                  {"arith.mulf", real(1)}});
  }
  auto whole = [&](int64_t value) { return Element::integer(element, value); };
  Combiner sum{"arith.addi", whole(0)};
  return p.draw.pick<Combiner>({sum,
                                sum,
                                sum,
                                {"arith.muli", whole(1)},
                                {"arith.xori", whole(0)},
                                {"arith.ori", whole(0)},
                                {"arith.andi", whole(-1)},
                                {"arith.maxsi", whole(element.minSigned())},
                                {"arith.minsi", whole(element.maxSigned())},
                                {"arith.maxui", whole(0)},
                                {"arith.minui", whole(-1)}});
}

Value combine(Program &p, Value accumulator, Value term) {
  return eitherWay(p, drawCombiner(p, term.getType()).name, accumulator, term);
}

Value Expression::constant(Type element, const Element &value) {
  if (earlier.empty() || !isa<TensorType>(earlier.front().getType()))
    return misfold::constant(p, element, value);
  Shape sizes = p.sizes(earlier.front());
  Tensor splat{*elementTypeOf(element), sizes,
               std::vector(numElements(sizes), value)};
  return p.withSizes(
      buildConstant(p.builder, withElement(earlier.front(), element), splat),
      sizes);
}

Value castSafely(Expression &e, Value x, Type type) {
  bool asUnsigned = e.p.draw.chance(40);
  ElementType from = kindOf(x), to = *elementTypeOf(type);
  if (from.isFloat() && !to.isFloat()) {
    double most = std::min<double>(double(to.maxSigned()), 1024);
    auto bound = [&](double value) {
      return e.constant(elementOf(x), Element::number(from, value));
    };
    x = emitNamed(e.p, "arith.maxnumf", {x, bound(asUnsigned ? 0 : -most - 1)});
    x = emitNamed(e.p, "arith.minnumf",
                  {x, bound(asUnsigned ? most + 1 : most)});
  }
  return convert(e.p, x, type, asUnsigned);
}

Value Expression::other(Type element) {
  if (!unused.empty()) {
    earlier.push_back(unused.pop_back_val());
    return castSafely(*this, earlier.back(), element);
  }
  if (!earlier.empty() && p.draw.chance(40))
    return castSafely(*this, p.draw.pick(earlier), element);
  if (earlier.empty() ||
      (!isa<TensorType>(earlier.front().getType()) && p.draw.chance(20)))
    return scalarOperand(p, element);
  return constant(element, drawConstant(p.draw, *elementTypeOf(element)));
}

static const Link &drawLink(Choices &draw, Value x, unsigned idiomPercent) {
  ArrayRef<Link> links = draw.chance(idiomPercent) ? idioms() : singleOps();
  return links[draw.weighted(llvm::map_to_vector(links, [&](const Link &link) {
    return link.applies(x) ? link.weight : 0;
  }))];
}

Value Expression::build(Type element, unsigned mostExtra) {
  unsigned extra = p.draw.below(mostExtra + 1);
  Value x = unused.empty() ? other(element) : unused.pop_back_val();
  earlier.push_back(x);
  // This loop ends even if the record has run out of bytes: zeros select the
  // first link of the table that applies, a binary op, which consumes a leaf.
  while (!unused.empty() || extra-- > 0) {
    x = drawLink(p.draw, x, idiomPercent).emit(*this, x);
    earlier.push_back(x);
  }
  return element ? castSafely(*this, x, element) : x;
}

} // namespace misfold
