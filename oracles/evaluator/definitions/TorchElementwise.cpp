//===- TorchElementwise.cpp - torch's elementwise ops and factories -------===//

#include "oracles/evaluator/definitions/Aten.h"

#include "ir/case/ForeignDialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <numbers>

using namespace mlir;

namespace misfold {

using In = const Exprs &;

static ValueRange firstOperands(const Aten &t, int64_t count) {
  t.d.rawOperand(count - 1);
  return t.d.op->getOperands().take_front(count);
}

/// The elements `x` of the op's first operands, in the type of `model`.
static Exprs allAs(const Aten &t, Exprs x, const Expr &model) {
  for (int64_t i : axesIn(0, x.count()))
    x[i] = isa<TensorType>(t.d.operand(i).value.getType()) ? x[i].to(model)
                                                           : t.number(i, model);
  return x;
}

/// The operand in whose type two operands are compared. A higher kind of type
/// wins, then a tensor with dimensions, then a tensor, then the wider type.
static Expr promoted(const Aten &t) {
  auto order = [](const Expr &x) {
    return std::tuple(x.isFloat(), !x.isBool(), x.rank() > 0,
                      isa<TensorType>(x.value.getType()), x.width());
  };
  Expr a = t.d.operand(0), b = t.d.operand(1),
       higher = order(a) < order(b) ? b : a;
  requireSupported(a.isUnsigned == b.isUnsigned || higher.isFloat(),
                   "not supported on mixed signedness");
  // A Python float makes an integer tensor f32, and so does bf16 with f16.
  bool needsF32 =
      higher.isFloat() &&
      (a.isFloat() ? order(a) == order(b) && a.element() != b.element()
                   : !isa<TensorType>(higher.value.getType()));
  return needsF32 ? t.d.constant(t.d.builder.getF32Type(), 0) : higher.like(0);
}

/// PyTorch fuses this product into the sum that follows.
static Expr timesAlpha(const Expr &x, const Expr &alpha) {
  Expr product = x * alpha;
  if (auto real = product.value.getDefiningOp<arith::MulFOp>())
    real.setFastmath(arith::FastMathFlags::contract);
  return product;
}

static Expr sigmoidOf(const Expr &x) {
  return x.like(1) / (math("exp", {-x}) + 1);
}

static Exprs gelu(const Aten &t) {
  Operation *method = t.d.rawOperand(1).getDefiningOp();
  auto name = method ? method->getAttrOfType<StringAttr>("value") : nullptr;
  requireSupported(bool(name), "only supported with a constant approximation");
  return {t.d.map({t.d.operand(0)}, [&](In in) {
    const Expr &x = in[0];
    Expr curve = name == "tanh"
                     ? math("tanh", {(x + x * x * x * 0.044715) *
                                     std::sqrt(2 / std::numbers::pi)})
                     : math("erf", {x / std::numbers::sqrt2});
    return within(x * 0.5 * (curve + 1), 4, x);
  })};
}

static Exprs clampBetween(const Aten &t) {
  return {t.d.map({t.asResult(t.d.operand(0))}, [&](In x) {
    Expr raised = t.isNone(1) ? x[0] : maximum(x[0], t.d.operand(1).to(x[0]));
    return t.isNone(2) ? raised : minimum(raised, t.d.operand(2).to(x[0]));
  })};
}

template <bool isUpper>
static Exprs triangle(const Aten &t) {
  Expr input = t.d.operand(0), diagonal = t.d.operand(1).toIndex();
  return {t.d.generate(input.sizes(), [&](In point) {
    Expr offset = point[input.rank() - 1] - point[input.rank() - 2];
    return choose(isUpper ? offset >= diagonal : offset <= diagonal,
                  input.at(point), input.like(0));
  })};
}

/// The first `given` operands are (end), (start, end) or (start, end, step).
template <int given>
static Exprs arange(const Aten &t) {
  Definer &d = t.d;
  Expr zero = d.resultZero(), wide = d.constant(d.builder.getF64Type(), 0);
  Expr start = given > 1 ? d.operand(0).to(wide) : wide,
       end = d.operand(given > 1 ? 1 : 0).to(wide);
  Expr step = given > 2 ? d.operand(2).to(wide) : wide.like(1);
  return {d.generate(
      {math("ceil", {(end - start) / step}).to(d.index(0))}, [&](In point) {
        Expr x = (start + point[0].to(wide) * step).to(zero);
        // A float start or step may have been rounded first.
        return llvm::any_of(d.operands(0, given),
                            std::mem_fn(&Expr::isFloat)) &&
                       zero.isFloat()
                   ? within(x, 2, (magnitude(start) + magnitude(end)).to(zero))
                   : x;
      })};
}

static void addFactories(DefinitionTable &table) {
  using T = const Aten &;
  auto filled = [](T t, const Exprs &sizes, const Expr &value) {
    return Exprs{t.d.splat(sizes, value.to(t.d.resultZero()))};
  };
  addAten(table, {"zeros"},
          [=](T t) { return filled(t, t.sizes(0), t.d.index(0)); });
  addAten(table, {"ones"},
          [=](T t) { return filled(t, t.sizes(0), t.d.index(1)); });
  addAten(table, {"full"},
          [=](T t) { return filled(t, t.sizes(0), t.d.operand(1)); });
  addAten(table, {"empty.memory_format"},
          [=](T t) { return filled(t, t.sizes(0), unknown(t.d.index(0))); });
  addAten(table, {"scalar_tensor"},
          [=](T t) { return filled(t, {}, t.d.operand(0)); });
  addAten(table, {"zeros_like"},
          [=](T t) { return filled(t, t.d.operand(0).sizes(), t.d.index(0)); });
  addAten(table, {"ones_like"},
          [=](T t) { return filled(t, t.d.operand(0).sizes(), t.d.index(1)); });
  addAten(table, {"full_like", "fill.Scalar"}, [=](T t) {
    return filled(t, t.d.operand(0).sizes(), t.d.operand(1));
  });
  table.rules["torch.prim.NumToTensor.Scalar"] =
      table.rules["torch.aten.scalar_tensor"];
  addAten(table, {"arange"}, arange<1>);
  addAten(table, {"arange.start"}, arange<2>);
  addAten(table, {"arange.start_step"}, arange<3>);
}

static void addComparisons(DefinitionTable &table) {
  auto compare = [&](StringRef name,
                     Expr (*relation)(const Expr &, const Expr &)) {
    addAten(table, {name.str() + ".Tensor", name.str() + ".Scalar"},
            [relation](const Aten &t) {
              Expr model = promoted(t);
              return Exprs{t.zip(firstOperands(t, 2), [&](In x) {
                return relation(x[0].to(model), x[1].to(model));
              })};
            });
  };
  compare("eq", operator==);
  compare("ne", operator!=);
  compare("lt", operator<);
  compare("le", operator<=);
  compare("gt", operator>);
  compare("ge", operator>=);
}

void addTorchElementwise(DefinitionTable &table) {
  // `function` gets the first `count` operands, in the type of the result.
  auto add = [&](std::initializer_list<StringRef> names, int64_t count,
                 const std::function<Expr(In)> &function) {
    addAten(table, names, [=](const Aten &t) {
      Expr zero = t.d.resultZero();
      return Exprs{t.zip(firstOperands(t, count),
                         [&](In x) { return function(allAs(t, x, zero)); })};
    });
  };
  add({"add.Tensor", "add.Scalar"}, 3,
      [](In x) { return x[0] + timesAlpha(x[1], x[2]); });
  add({"sub.Tensor", "sub.Scalar"}, 3,
      [](In x) { return x[0] - timesAlpha(x[1], x[2]); });
  add({"rsub.Scalar"}, 3, [](In x) { return x[1] - timesAlpha(x[0], x[2]); });
  add({"mul.Tensor", "mul.Scalar"}, 2, [](In x) { return x[0] * x[1]; });
  add({"div.Tensor", "div.Scalar"}, 2, [](In x) { return x[0] / x[1]; });
  add({"pow.Tensor_Scalar", "pow.Tensor_Tensor", "pow.Scalar"}, 2,
      [](In x) { return math(x[0].isFloat() ? "powf" : "ipowi", x); });
  add({"maximum"}, 2, [](In x) { return maximum(x[0], x[1]); });
  add({"minimum"}, 2, [](In x) { return minimum(x[0], x[1]); });
  add({"logical_and", "bitwise_and.Tensor", "__and__.Tensor"}, 2,
      [](In x) { return x[0] & x[1]; });
  add({"logical_or", "bitwise_or.Tensor", "__or__.Tensor"}, 2,
      [](In x) { return x[0] | x[1]; });
  add({"logical_xor", "bitwise_xor.Tensor"}, 2,
      [](In x) { return x[0] ^ x[1]; });
  add({"logical_not", "bitwise_not"}, 1, [](In x) { return ~x[0]; });
  add({"neg"}, 1, [](In x) { return -x[0]; });
  add({"abs"}, 1, [](In x) { return magnitude(x[0]); });
  add({"square"}, 1, [](In x) { return x[0] * x[0]; });
  add({"reciprocal"}, 1, [](In x) { return x[0].like(1) / x[0]; });
  add({"sigmoid"}, 1, [](In x) { return sigmoidOf(x[0]); });
  add({"silu"}, 1, [](In x) {
    Expr product = x[0] * sigmoidOf(x[0]);
    return within(product, 2, product);
  });
  add({"relu"}, 1, [](In x) {
    Expr kept = maximum(x[0], x[0].like(0));
    // relu(-0) is -0 in PyTorch and +0 in torch-mlir, so accept either zero.
    return x[0].isFloat() ? -(-kept + x[0].definer->slack().to(kept) * -0.0)
                          : kept;
  });
  add({"to.dtype", "_to_copy"}, 1, [](In x) { return x[0]; });
  table.rules["torch.prims.convert_element_type"] =
      table.rules["torch.aten.to.dtype"];
  add({"where.self", "where.Scalar", "where.ScalarSelf", "where.ScalarOther"},
      3, [](In x) { return choose(x[0] != 0, x[1], x[2]); });
  add({"masked_fill.Scalar", "masked_fill.Tensor"}, 3,
      [](In x) { return choose(x[1] != 0, x[2], x[0]); });
  for (StringRef name : {"exp", "expm1", "log", "log1p", "sqrt", "rsqrt",
                         "tanh", "sin", "cos", "erf", "floor", "ceil"})
    add({name}, 1,
        [name](In x) { return x[0].isInteger() ? x[0] : math(name, x); });
  addAten(table, {"_assert_tensor_metadata"},
          [](const Aten &) { return Exprs(); });
  addAten(table, {"gelu"}, gelu);
  addAten(table, {"clamp"}, clampBetween);
  addAten(table, {"triu"}, triangle<true>);
  addAten(table, {"tril"}, triangle<false>);
  addComparisons(table);
  addFactories(table);
}

} // namespace misfold
