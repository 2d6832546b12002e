//===- Complex.cpp - The complex dialect ----------------------------------===//
//
// The dialect gives no accuracy for its functions, and says nothing of
// infinities and NaNs. So only sums and the ops that move parts are exact. The
// other ops are bounded for moderate operands, and unknown otherwise.
//
//===----------------------------------------------------------------------===//

#include "ir/case/Constants.h"
#include "oracles/evaluator/Elementwise.h"
#include "oracles/evaluator/dialects/Arith.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

#include <complex>

using namespace mlir;

namespace misfold {

using Real = long double;
using Number = std::complex<Real>;
using Parts = std::pair<Element, Element>;

static Parts partsOf(Machine &m, Value value) {
  return m.partsOf(m.scalar(value));
}

/// Arithmetic on the parts of the first operand of `op`.
static FloatArithmetic arithmeticOf(Machine &m, Operation *op) {
  Type type = op->getOperand(0).getType();
  return {partTypeOf(type).value_or(m.elementType(type)), m.profile(),
          m.marksOverflow};
}

/// Sets the complex result of `op`, or its float result to the real part.
static void setResult(Machine &m, Operation *op, Parts parts) {
  using arith::FastMathFlags;
  if (m.profile() &&
      bitEnumContainsAny(fastMathOf(op), FastMathFlags::reassoc |
                                             FastMathFlags::arcp |
                                             FastMathFlags::afn))
    parts = {Element::unknown(), Element::unknown()};
  Element real = applyFastMath(m, op, parts.first);
  m.set(op->getResult(0),
        isa<ComplexType>(op->getResult(0).getType())
            ? m.makeComplex(real, applyFastMath(m, op, parts.second))
            : real);
}

static void constant(Machine &m, complex::ConstantOp op) {
  m.elementType(op.getType());
  if (!m.failed())
    setResult(m, op,
              {toTensor(op.getValue()[0])->elements.front(),
               toTensor(op.getValue()[1])->elements.front()});
}

static void create(Machine &m, complex::CreateOp op) {
  m.elementType(op.getType());
  setResult(m, op, {m.scalar(op.getReal()), m.scalar(op.getImaginary())});
}

template <typename Op>
static void part(Machine &m, Op op) {
  auto [real, imaginary] = partsOf(m, op.getComplex());
  m.set(op.getResult(),
        applyFastMath(m, op,
                      std::is_same_v<Op, complex::ReOp> ? real : imaginary));
}

static Element negated(const Element &x) {
  return x.isKnown() ? FloatArithmetic::negate(x) : x;
}

template <typename Op>
static void negation(Machine &m, Op op) {
  auto [real, imaginary] = partsOf(m, op.getComplex());
  setResult(m, op,
            {std::is_same_v<Op, complex::NegOp> ? negated(real) : real,
             negated(imaginary)});
}

template <typename Op>
static void sum(Machine &m, Op op) {
  FloatArithmetic real = arithmeticOf(m, op);
  auto add = [&](Element a, Element b) {
    a = real.flush(applyFastMath(m, op, a));
    b = real.flush(applyFastMath(
        m, op, std::is_same_v<Op, complex::SubOp> ? negated(b) : b));
    return propagateUnknown({a, b}).value_or(real.add(a, b));
  };
  Parts a = partsOf(m, op.getLhs()), b = partsOf(m, op.getRhs());
  setResult(m, op, {add(a.first, b.first), add(a.second, b.second)});
}

template <typename Op>
static void compare(Machine &m, Op op) {
  auto [a, b] = partsOf(m, op.getLhs());
  auto [c, d] = partsOf(m, op.getRhs());
  Element result = propagateUnknown({a, b, c, d}).value_or(Element::unknown());
  if (a.isExact() && b.isExact() && c.isExact() && d.isExact())
    result = Element::boolean((a.low() == c.low() && b.low() == d.low()) ==
                              std::is_same_v<Op, complex::EqualOp>);
  m.set(op.getResult(), result);
}

/// The real part is in the low bits, as it is first in memory.
static void bitcast(Machine &m, complex::BitcastOp op) {
  Value source = op.getOperand();
  std::optional<ElementType> from = partTypeOf(source.getType()),
                             to = partTypeOf(op.getType());
  Parts parts = from ? partsOf(m, source) : Parts(m.scalar(source), Element());
  ElementType fromType = from.value_or(m.elementType(source.getType()));
  ElementType toType = to.value_or(m.elementType(op.getType()));
  auto read = [&](int64_t index) {
    return bitcastRow(m, fromType, toType, index, [&](int64_t i) {
      return i == 0 ? parts.first : parts.second;
    });
  };
  if (!m.failed())
    setResult(m, op, {read(0), to ? read(1) : Element()});
}

namespace {
/// A function that implementations compute by formulas over real ops.
struct Function {
  llvm::StringLiteral name;
  Number (*exact)(Number, Number);
  /// The formula goes through a value near 1, as exp(z) - 1 and log(|z|) do.
  bool hasAbsoluteError = false;
};
} // namespace

/// Implementations disagree on the powers of 0. The NaN makes them unknown.
static Number power(Number a, Number b) {
  return a == 0.0L ? Number(NAN, NAN) : std::exp(b * std::log(a));
}

static constexpr Function functions[] = {
    {"complex.abs", [](Number a, Number) { return Number(std::abs(a)); }},
    {"complex.angle", [](Number a, Number) { return Number(std::arg(a)); }},
    {"complex.cos", [](Number a, Number) { return std::cos(a); }, true},
    {"complex.div", [](Number a, Number b) { return a / b; }},
    {"complex.exp", [](Number a, Number) { return std::exp(a); }},
    {"complex.expm1", [](Number a, Number) { return std::exp(a) - 1.0L; },
     true},
    {"complex.log", [](Number a, Number) { return std::log(a); }, true},
    {"complex.log1p", [](Number a, Number) { return std::log(a + 1.0L); },
     true},
    {"complex.mul", [](Number a, Number b) { return a * b; }},
    {"complex.pow", power},
    {"complex.powi", power},
    {"complex.rsqrt", [](Number a, Number) { return 1.0L / std::sqrt(a); }},
    {"complex.sign",
     [](Number a, Number) { return a == 0.0L ? a : a / std::abs(a); }},
    {"complex.sin", [](Number a, Number) { return std::sin(a); }, true},
    {"complex.sqrt", [](Number a, Number) { return std::sqrt(a); }},
    {"complex.tan", [](Number a, Number) { return std::tan(a); }, true},
    {"complex.tanh", [](Number a, Number) { return std::tanh(a); }, true},
};

/// Whether the squares and quotients that formulas take of `size` stay in
/// range.
static bool isModerate(ElementType type, Real size) {
  return size == 0 || (size * size < maxFinite(type) / 16 &&
                       size * size > 16 * minNormal(type));
}

/// Bounds `function` of two numbers, whose four parts are `in`. The error is
/// relative to the magnitude of a whole number and not of each part, for the
/// operands as for the result. On so small a box the function is nearly linear,
/// so twice the spread of its corners encloses it. A box across a branch cut
/// has corners on both sides.
static Parts enclose(const FloatArithmetic &real, const Function &function,
                     ArrayRef<Element> in) {
  ElementType type = real.type();
  const Profile &profile = *real.profile();
  Real error =
      2 * real.mathUlps() * unitRoundoff(type) +
      (profile.coarseMath || profile.expandedMath ? Profile::coarseError : 0);
  const Parts unknown = {Element::unknown(), Element::unknown()};
  std::array<Real, 4> middle{}, radius{};
  for (size_t i = 0; i < 4; ++i) {
    Real size = std::hypot(in[i].magnitude(), in[i ^ 1].magnitude());
    middle[i] = (Real(in[i].low()) + in[i].high()) / 2;
    radius[i] = (Real(in[i].high()) - in[i].low()) / 2 + size * error;
    if (!std::isfinite(middle[i]) || !isModerate(type, size) ||
        radius[i] > std::min<Real>(size, 1) / 4)
      return unknown;
  }

  Number center =
      function.exact({middle[0], middle[1]}, {middle[2], middle[3]});
  Real spread = 0;
  for (unsigned corner = 0; corner < 16; ++corner) {
    auto at = [&](size_t i) {
      return middle[i] + (corner >> i & 1 ? radius[i] : -radius[i]);
    };
    spread = std::max(
        spread,
        std::abs(function.exact({at(0), at(1)}, {at(2), at(3)}) - center));
  }
  Real size = std::abs(center),
       slack =
           2 * spread + (size + (function.hasAbsoluteError ? 1 : 0)) * error;
  // Near a pole the function is not linear. The angle of 0 depends on signs.
  if (!std::isfinite(slack) || !isModerate(type, size) ||
      spread > std::max<Real>(size, 1) / 4 ||
      (function.name == "complex.angle" && radius[0] == 0))
    return unknown;
  if (slack == 0)
    return {Element::between(-0.0, 0.0), Element::between(-0.0, 0.0)};
  return {real.round(center.real() - slack, center.real() + slack),
          real.round(center.imag() - slack, center.imag() + slack)};
}

static void approximate(Machine &m, Operation *op) {
  const Function &function = *std::ranges::find(
      functions, op->getName().getStringRef(), &Function::name);
  auto [a, b] = partsOf(m, op->getOperand(0));
  Parts other = {Element::real(0), Element::real(0)};
  if (isa<complex::PowiOp>(op)) {
    Element exponent = m.scalar(op->getOperand(1));
    other.first = !exponent.isExact()
                      ? exponent
                      : Element::real(double(exponent.asSigned(
                            m.elementType(op->getOperand(1).getType()))));
  } else if (op->getNumOperands() > 1) {
    other = partsOf(m, op->getOperand(1));
  }
  Element in[] = {a, b, other.first, other.second};
  FloatArithmetic real = arithmeticOf(m, op);
  if (std::optional<Element> unknown = propagateUnknown(in))
    return setResult(m, op, {*unknown, *unknown});
  m.chargeSteps(m.profile() ? 16 : 1);
  if (m.profile())
    return setResult(m, op, enclose(real, function, in));
  Number z = function.exact({a.low(), b.low()},
                            {other.first.low(), other.second.low()});
  setResult(m, op,
            {real.round(z.real(), z.real()), real.round(z.imag(), z.imag())});
}

void addComplexOps(OpTable &table) {
  table.add(constant);
  table.add(create);
  table.add(part<complex::ReOp>);
  table.add(part<complex::ImOp>);
  table.add(negation<complex::NegOp>);
  table.add(negation<complex::ConjOp>);
  table.add(sum<complex::AddOp>);
  table.add(sum<complex::SubOp>);
  table.add(compare<complex::EqualOp>);
  table.add(compare<complex::NotEqualOp>);
  table.add(bitcast);
  for (const Function &function : functions)
    table.add(function.name, approximate);
}

} // namespace misfold
