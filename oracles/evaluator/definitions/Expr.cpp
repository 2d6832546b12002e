//===- Expr.cpp - The values and the arithmetic of a definition -----------===//

#include "oracles/evaluator/definitions/Expr.h"

#include "oracles/evaluator/definitions/Definer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

Axes axesIn(int64_t first, int64_t end, const Axes &skipped) {
  Axes axes;
  for (int64_t axis = first; axis < end; ++axis)
    if (!llvm::is_contained(skipped, axis))
      axes.push_back(axis);
  return axes;
}

/// Emits the op `name`, with a result that has the element type of `model`.
static Expr emitLike(const Expr &model, const Twine &name,
                     const Exprs &operands,
                     ArrayRef<NamedAttribute> attributes = {}) {
  Operation *op =
      model.definer->emit(name, operands, model.element(), attributes);
  return {model.definer, op->getResult(0), model.isUnsigned};
}

Type Expr::element() const { return getElementTypeOrSelf(value); }

unsigned Expr::width() const {
  requireValid(!isComplex(), "an operand must not be complex");
  return element().isIndex() ? 64 : element().getIntOrFloatBitWidth();
}

Expr Expr::like(double number) const {
  Expr constant = definer->constant(element(), number);
  constant.isUnsigned = isUnsigned;
  return constant;
}

static Expr floatToFloat(const Expr &x, const Expr &model) {
  if (x.width() == model.width())
    return x.to(x.definer->constant(x.definer->builder.getF32Type(), 0))
        .to(model);
  return emitLike(
      model, x.width() < model.width() ? "arith.extf" : "arith.truncf", {x});
}

static Expr floatToInteger(const Expr &x, const Expr &model) {
  Expr whole = math(
      "trunc", {x.to(x.definer->constant(x.definer->builder.getF64Type(), 0))});
  double end = std::ldexp(1, int(model.width()) - (model.isUnsigned ? 0 : 1));
  Expr fits = (whole >= (model.isUnsigned ? 0 : -end)) & (whole < end);
  return unknownIf(
      ~fits, emitLike(model, model.isUnsigned ? "arith.fptoui" : "arith.fptosi",
                      {choose(fits, whole, whole.like(0))}));
}

Expr Expr::to(const Expr &model) const {
  if (element() == model.element())
    return {definer, value, model.isUnsigned};
  if (model.isComplex()) {
    Expr part = realPart(model.like(0));
    return complexOf(realPart(*this).to(part), imaginaryPart(*this).to(part));
  }
  if (isComplex())
    return realPart(*this).to(model);
  if (model.isBool())
    return *this != 0;
  if (isFloat() && model.element().isIndex())
    return to(definer->constant(definer->builder.getI64Type(), 0)).to(model);
  if (isFloat())
    return model.isFloat() ? floatToFloat(*this, model)
                           : floatToInteger(*this, model);

  bool hasSign = !isUnsigned && !isBool();
  if (element().isIndex() && model.isFloat())
    return to(definer->constant(definer->builder.getI64Type(), 0)).to(model);
  if (model.isFloat())
    return emitLike(model, hasSign ? "arith.sitofp" : "arith.uitofp", {*this});
  if (element().isIndex() || model.element().isIndex())
    return emitLike(model, hasSign ? "arith.index_cast" : "arith.index_castui",
                    {*this});
  if (width() > model.width())
    return emitLike(model, "arith.trunci", {*this});
  return emitLike(model, hasSign ? "arith.extsi" : "arith.extui", {*this});
}

Expr Expr::toIndex() const {
  requireValid(isInteger(), "an index or a size must be an integer");
  // Keep the largest unsigned numbers from turning negative.
  return (isUnsigned && width() == 64 ? minimum(*this, like(0x1p62)) : *this)
      .to(definer->index(0));
}

Expr Expr::bitcast(const Expr &model) const {
  return emitLike(model, "arith.bitcast", {*this});
}

int64_t Expr::rank() const {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getRank() : 0;
}

Exprs Expr::sizes() const {
  Exprs all;
  for (int64_t d = 0; d < rank(); ++d)
    all.push_back(
        emitLike(definer->index(0), "tensor.dim", {*this, definer->index(d)}));
  return all;
}

Expr Expr::at(const Exprs &point) const {
  requireValid(point.count() == rank(), "an operand has the wrong rank");
  return isa<TensorType>(value.getType())
             ? emitLike(*this, "tensor.extract", Exprs{*this} + point)
             : *this;
}

namespace {
/// The op that does one job, for each kind of type.
struct OpByType {
  StringRef forFloat, forComplex, forSigned, forUnsigned = forSigned,
                                             forBool = forUnsigned;
};
} // namespace

static Expr emitFor(const OpByType &names, const Exprs &operands) {
  const Expr &x = operands[0];
  StringRef name = x.isFloat()     ? names.forFloat
                   : x.isComplex() ? names.forComplex
                   : x.isBool()    ? names.forBool
                   : x.isUnsigned  ? names.forUnsigned
                                   : names.forSigned;
  requireValid(!name.empty(), formatv("the op does not take {0}", x.element()));
  return emitLike(x, (x.isComplex() ? "complex." : "arith.") + name, operands);
}

Expr operator+(const Expr &a, const Expr &b) {
  return emitFor({"addf", "add", "addi", "addi", "ori"}, {a, b});
}
Expr operator-(const Expr &a, const Expr &b) {
  return emitFor({"subf", "sub", "subi"}, {a, b});
}
Expr operator*(const Expr &a, const Expr &b) {
  return emitFor({"mulf", "mul", "muli"}, {a, b});
}
Expr operator/(const Expr &a, const Expr &b) {
  return emitFor({"divf", "div", "divsi", "divui"}, {a, b});
}
Expr operator%(const Expr &a, const Expr &b) {
  return emitFor({"remf", "", "remsi", "remui"}, {a, b});
}
Expr operator-(const Expr &a) {
  return a.isInteger() ? a.like(0) - a : emitFor({"negf", "neg", ""}, {a});
}
Expr operator&(const Expr &a, const Expr &b) {
  return emitFor({"", "", "andi"}, {a, b});
}
Expr operator|(const Expr &a, const Expr &b) {
  return emitFor({"", "", "ori"}, {a, b});
}
Expr operator^(const Expr &a, const Expr &b) {
  return emitFor({"", "", "xori"}, {a, b});
}
Expr operator~(const Expr &a) { return a ^ a.like(-1); }

using FloatRelation = arith::CmpFPredicate;
using IntRelation = arith::CmpIPredicate;

static Expr relate(const Expr &a, const Expr &b, FloatRelation forFloat,
                   IntRelation forSigned, IntRelation forUnsigned) {
  OpBuilder &builder = a.definer->builder;
  int64_t predicate = a.isFloat()                  ? int64_t(forFloat)
                      : a.isUnsigned || a.isBool() ? int64_t(forUnsigned)
                                                   : int64_t(forSigned);
  return {a.definer,
          a.definer
              ->emit(a.isFloat() ? "arith.cmpf" : "arith.cmpi", {a, b},
                     builder.getI1Type(),
                     {{"predicate", builder.getI64IntegerAttr(predicate)}})
              ->getResult(0)};
}

Expr operator==(const Expr &a, const Expr &b) {
  if (a.isComplex())
    return (realPart(a) == realPart(b)) &
           (imaginaryPart(a) == imaginaryPart(b));
  return relate(a, b, FloatRelation::OEQ, IntRelation::eq, IntRelation::eq);
}
Expr operator<(const Expr &a, const Expr &b) {
  if (a.isComplex())
    return choose(realPart(a) == realPart(b),
                  imaginaryPart(a) < imaginaryPart(b),
                  realPart(a) < realPart(b));
  return relate(a, b, FloatRelation::OLT, IntRelation::slt, IntRelation::ult);
}
Expr operator<=(const Expr &a, const Expr &b) {
  if (a.isComplex())
    return (a < b) | (a == b);
  return relate(a, b, FloatRelation::OLE, IntRelation::sle, IntRelation::ule);
}

Expr choose(const Expr &condition, const Expr &a, const Expr &b) {
  return emitLike(a, "arith.select", {condition, a, b});
}

Expr maximum(const Expr &a, const Expr &b) {
  return a.isComplex() ? choose(a < b, b, a)
                       : emitFor({"maximumf", "", "maxsi", "maxui"}, {a, b});
}
Expr minimum(const Expr &a, const Expr &b) {
  return a.isComplex() ? choose(b < a, b, a)
                       : emitFor({"minimumf", "", "minsi", "minui"}, {a, b});
}

Expr magnitude(const Expr &x) {
  if (x.isComplex())
    return emitLike(realPart(x), "complex.abs", {x});
  return x.isFloat() ? math("absf", {x}) : maximum(x, x.isUnsigned ? x : -x);
}

Expr isNaN(const Expr &x) {
  return x.isFloat() ? relate(x, x, FloatRelation::UNO, {}, {})
                     : x.definer->boolean(false);
}

Expr math(StringRef name, const Exprs &operands) {
  return emitLike(operands[0],
                  (operands[0].isComplex() ? "complex." : "math.") + name,
                  operands);
}

static Expr partOf(const Expr &x, StringRef name) {
  Type part = cast<ComplexType>(x.element()).getElementType();
  return {x.definer, x.definer->emit(name, {x}, part)->getResult(0)};
}
Expr realPart(const Expr &x) {
  return x.isComplex() ? partOf(x, "complex.re") : x;
}
Expr imaginaryPart(const Expr &x) {
  return x.isComplex() ? partOf(x, "complex.im") : x.like(0);
}
Expr complexOf(const Expr &real, const Expr &imaginary) {
  requireValid(real.isFloat(), "the parts of a complex number must be floats");
  return {real.definer, real.definer
                            ->emit("complex.create", {real, imaginary},
                                   ComplexType::get(real.element()))
                            ->getResult(0)};
}

// A choice by an unknown condition is unknown, even between equal values.
Expr unknown(const Expr &x) { return choose(x.definer->slack() < 0, x, x); }

Expr unknownIf(const Expr &condition, const Expr &x) {
  return choose(condition, unknown(x), x);
}

Expr within(const Expr &x, double ulps, const Expr &scale) {
  requireValid(x.isFloat(), "the op takes only floats");
  int precision = int(cast<FloatType>(x.element()).getFPMantissaWidth());
  Expr error = x.definer->slack().to(x) * magnitude(scale) *
               std::ldexp(ulps, 1 - precision);
  return choose(magnitude(x) < INFINITY, x + error, x);
}

} // namespace misfold
