//===- Arithmetic.cpp - Passes on arith and math --------------------------===//

#include "generators/recipes/StepRule.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

using Options = std::optional<std::string>;

/// The types of the operands, results and block arguments of `op`.
static SmallVector<Type> typesOf(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  return types;
}

static bool hasOp(Operation *root, function_ref<bool(Operation *)> accept) {
  return root
      ->walk([&](Operation *op) {
        return accept(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether an op of `dialect` gives elements of `type`.
static bool computesIn(const Situation &s, StringRef dialect, Type type) {
  return hasOp(s.entry(), [&](Operation *op) {
    return op->getName().getDialectNamespace() == dialect &&
           op->getNumOperands() > 0 &&
           getElementTypeOrSelf(op->getOperand(0)) == type;
  });
}

static Options expandArith(Situation &s) {
  return s.draw.chance(50) ? "include-bf16" : "";
}

static Options narrowIntegers(Situation &s) {
  return std::string("int-bitwidths-supported=") +
         s.draw.pick({"8,16,32", "32", "8", "16", "1,8,16,32,64"});
}

static Options emulateFloats(Situation &s) {
  Builder b(s.entry()->getContext());
  for (Type type : {b.getBF16Type(), b.getF16Type(), b.getF32Type()})
    if (computesIn(s, "arith", type) && !(type.isF32() && s.draw.chance(70)))
      return formatv("source-types={0} target-type={1}", type,
                     type.isF32() || s.draw.chance(20) ? "f64" : "f32");
  return std::nullopt;
}

static Options extendMath(Situation &s) {
  Builder b(s.entry()->getContext());
  if (!computesIn(s, "math", b.getF16Type()) &&
      !computesIn(s, "math", b.getBF16Type()))
    return std::nullopt;
  return s.draw.pick({"", "", "target-type=f64", "extra-types=f16"});
}

/// The pass has no pattern for other ops, takes an index to be narrow, and
/// promises no rounding for integers that become floats.
static bool canBeSplit(Operation *op) {
  using namespace arith;
  return isa<ConstantOp, CmpIOp, SelectOp, AddIOp, SubIOp, MulIOp, MaxSIOp,
             MaxUIOp, MinSIOp, MinUIOp, ShLIOp, ShRSIOp, ShRUIOp, AndIOp, OrIOp,
             XOrIOp, ExtSIOp, ExtUIOp, TruncIOp, FPToSIOp, FPToUIOp>(op);
}

/// Splits the widest integers, if they stay among ops that can be split. So no
/// function's type changes.
static Options emulateWideIntegers(Situation &s) {
  auto widthOf = [](Operation *op) {
    unsigned widest = 0;
    for (Type type : typesOf(op))
      if (!isa<TensorType, BaseMemRefType>(type) &&
          getElementTypeOrSelf(type).isInteger())
        widest = std::max(widest,
                          getElementTypeOrSelf(type).getIntOrFloatBitWidth());
    return widest;
  };
  ModuleOp module = s.payload.module;
  unsigned widest = 0;
  module.walk([&](Operation *op) { widest = std::max(widest, widthOf(op)); });
  if (widest < 16 || hasOp(
                         module,
                         [&](Operation *op) {
                           return widthOf(op) == widest && !canBeSplit(op);
                         }))
    return std::nullopt;
  return formatv("widest-int-supported={0}", widest / 2);
}

/// The other expansions are approximations, of no stated accuracy.
static Options expandMath(Situation &s) {
  SmallVector<StringRef> names;
  for (StringRef name :
       {"ceil", "round", "roundeven", "ctlz", "fpowi", "rsqrt"})
    if (hasOp(s.entry(),
              [&](Operation *op) {
                return op->getName().getStringRef() == "math." + name.str();
              }) &&
        (names.empty() || !s.draw.chance(30)))
      names.push_back(name);
  if (names.empty())
    return std::nullopt;
  return "ops=" + llvm::join(names, ",");
}

static Options ifArithmeticOnTensors(Situation &s) {
  if (hasOp(s.entry(), [](Operation *op) {
        return op->hasTrait<OpTrait::Elementwise>() &&
               llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
      }))
    return "";
  return std::nullopt;
}

static Options ifContractible(Situation &s) {
  auto allows = [](arith::AddFOp op) {
    return bitEnumContainsAny(op.getFastmath(), arith::FastMathFlags::contract);
  };
  return s.ops<arith::AddFOp>(allows).empty() ? Options() : "";
}

/// The ops whose results an analysis may bound, and then make use of.
static constexpr llvm::StringLiteral onRanges =
    "arith.cmpi arith.rem arith.divs arith.divu arith.ceil arith.floor "
    "arith.maxs arith.maxu arith.mins arith.minu arith.andi arith.sh "
    "arith.exts arith.extu arith.index_cast index. affine.apply affine.m";

/// The passes that compute in a wider float mark their conversions `contract`,
/// so that later ones may drop them.
static constexpr Profile wider = {.excessPrecision = true};

/// Of any other, the range analysis reads uninitialised memory, and so crashes
/// or not by chance.
static std::optional<std::string> affineBoundsAreConstant(ModuleOp module) {
  if (hasOp(module, [](Operation *op) {
        auto loop = dyn_cast<affine::AffineForOp>(op);
        return loop && !loop.hasConstantBounds();
      }))
    return "an affine.for has a bound that is not constant";
  return std::nullopt;
}

static constexpr StepRule rules[] = {
    {"sccp", 6, "arith.constant"},
    {"int-range-optimizations", 16, onRanges, nullptr, affineBoundsAreConstant},
    {"arith-unsigned-when-equivalent", 10, onRanges, nullptr,
     affineBoundsAreConstant},
    {"arith-int-range-narrowing", 12, onRanges, narrowIntegers,
     affineBoundsAreConstant},
    {"arith-expand", 10,
     "arith.ceil arith.floor arith.max arith.min arith.extf arith.truncf",
     expandArith},
    {.name = "arith-emulate-wide-int",
     .weight = 30,
     .needs = "arith.exts arith.extu arith.fpto",
     .draw = emulateWideIntegers,
     .isFitted = true},
    {"arith-emulate-unsupported-floats", 6, "arith.", emulateFloats, nullptr,
     wider},
    {"math-extend-to-supported-types", 15, "math.", extendMath, nullptr, wider},
    {.name = "math-expand-ops",
     .weight = 30,
     .needs = "math.",
     .draw = expandMath,
     .isFitted = true},
    {"math-uplift-to-fma", 30, "arith.mulf", ifContractible},
    {"math-sincos-fusion", 30, "math.cos"},
    {"convert-elementwise-to-linalg", 25, "arith. math.",
     ifArithmeticOnTensors},
};

StepTable arithmeticSteps() { return {rules}; }

} // namespace misfold
