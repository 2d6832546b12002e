//===- Attributes.cpp - Small changes to attributes -----------------------===//

#include "generators/mutate/Mutation.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// For each enum attribute, its mnemonic and the cases that may replace one
/// another. Fastmath flags that would leave a result with no error bound are
/// left out.
static constexpr std::pair<StringLiteral, StringLiteral> enums[] = {
    {"arith.fastmath", "none nnan ninf nsz contract nnan,ninf,nsz"},
    {"arith.overflow", "none nsw nuw nsw,nuw"},
    {"linalg.type_fn", "cast_unsigned cast_signed"},
    {"vector.kind", "add mul minsi maxsi minui maxui and or xor minimumf "
                    "maximumf minnumf maxnumf"},
    // Binary and unary kinds are separate rows, since the op keeps its
    // operands.
    {"linalg.elementwise_kind",
     "add sub mul div div_unsigned max_signed min_signed max_unsigned "
     "min_unsigned powf"},
    {"linalg.elementwise_kind", "abs ceil floor negf round square reciprocal "
                                "sqrt rsqrt exp log tanh erf"},
    {"tosa.nan_mode", "PROPAGATE IGNORE"},
};

/// Whether the attribute `name` must not be mutated. These attributes repeat
/// what the types or operands say, do not affect the result, or state an
/// assumption, such as `restrict`, that misfold's interpreter does not check,
/// so that a mutant could break it unnoticed.
static bool isFixed(StringRef name) {
  return name.contains_insensitive("segment") || name.ends_with("Groups") ||
         llvm::is_contained({"static_sizes", "static_output_shape",
                             "reassociation", "iterator_types", "alignment",
                             "restrict", "writable", "read_only", "mapping",
                             "callee", "no_inline", "nontemporal"},
                            name);
}

namespace {
/// Makes a small random change to the attribute `name` of `op`. The methods
/// that return an Attribute return null if they cannot change it.
struct Nudger {
  Attribute nudge(Attribute attribute);
  Attribute nudgeEnum(Attribute attribute);
  int64_t nudgeNumber(int64_t number);
  Shape nudgeList(Shape list);
  AffineExpr nudgeExpression(AffineExpr expr, unsigned numDims);
  AffineMap nudgeMap(AffineMap map);

  bool namesDimensions() const {
    return name == "axis" || name.contains("perm") ||
           (name.contains("dim") && !name.contains("size"));
  }

  Operation *op;
  StringRef name;
  Choices &draw;
};
} // namespace

/// The least rank among the op's shaped operands; 4 if it has none.
static int64_t leastRank(Operation *op) {
  std::optional<int64_t> least;
  for (Type type : op->getOperandTypes())
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      least = std::min(least.value_or(INT64_MAX), shaped.getRank());
  return std::max<int64_t>(least.value_or(4), 1);
}

int64_t Nudger::nudgeNumber(int64_t number) {
  if (namesDimensions())
    return draw.below(std::max(leastRank(op), number + 1));
  if (name == "predicate" || name == "pred" || name == "kind")
    return draw.below(16);
  // Keep these positive, because verifiers divide by them or index with them
  // without checking. Other numbers must not become negative.
  bool isPositive = name.contains("stride") || name.contains("dilation") ||
                    name.contains("tile") || name.contains("kernel") ||
                    name.contains("basis") || name.contains("block_size") ||
                    name.contains_insensitive("step");
  if (number < -1'000'000 || number > 1'000'000)
    return number;
  return std::max(number + draw.pick({1, -1, 2, -2}),
                  std::min<int64_t>(number, isPositive));
}

Shape Nudger::nudgeList(Shape list) {
  if (list.empty())
    return list;
  int64_t &entry = list[draw.below(list.size())];
  int64_t &other = list[draw.below(list.size())];
  if (ShapedType::isDynamic(entry))
    return list;
  int64_t number = nudgeNumber(entry);
  if (auto twin = llvm::find(list, number);
      namesDimensions() && twin != list.end())
    std::swap(entry, *twin);
  else if (ShapedType::isStatic(other) && draw.chance(20))
    std::swap(entry, other);
  else
    entry = number;
  return list;
}

AffineExpr Nudger::nudgeExpression(AffineExpr expr, unsigned numDims) {
  MLIRContext *context = expr.getContext();
  AffineExpr dim =
      numDims > 0 ? getAffineDimExpr(draw.below(numDims), context) : expr;
  int64_t factor = draw.range(2, 4);
  return draw.pick({dim, getAffineConstantExpr(0, context), expr + 1, expr - 1,
                    expr.floorDiv(factor), expr.ceilDiv(factor), expr % factor,
                    expr * factor, expr + dim, (factor - 1) - expr});
}

AffineMap Nudger::nudgeMap(AffineMap map) {
  SmallVector<AffineExpr> results(map.getResults());
  if (results.empty())
    return map;
  AffineExpr &result = results[draw.below(results.size())];
  // Only `linalg.generic` and affine ops accept arbitrary expressions. For
  // other ops, permute the results.
  bool takesAnyMap = isa<linalg::GenericOp>(op) ||
                     isa_and_present<affine::AffineDialect>(op->getDialect());
  if (takesAnyMap && (results.size() == 1 || draw.chance(70)))
    result = nudgeExpression(result, map.getNumDims());
  else
    std::swap(result, results[draw.below(results.size())]);
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                        map.getContext());
}

static Attribute parseEnum(MLIRContext *context, StringRef mnemonic,
                           StringRef word) {
  return parseAttribute(formatv("#{0}<{1}>", mnemonic, word).str(), context);
}

Attribute Nudger::nudgeEnum(Attribute attribute) {
  std::string text = formatv("{0}", attribute);
  for (auto [mnemonic, cases] : enums) {
    auto words = llvm::to_vector(llvm::split(cases, ' '));
    if (attribute.getAbstractAttribute().getName() == mnemonic &&
        llvm::any_of(words, [&](StringRef word) {
          return StringRef(text).contains(("<" + word + ">").str());
        }))
      return parseEnum(op->getContext(), mnemonic, draw.pick(words));
  }
  return nullptr;
}

Attribute Nudger::nudge(Attribute attribute) {
  Builder builder(op);
  if (auto flag = dyn_cast<BoolAttr>(attribute))
    return builder.getBoolAttr(!flag.getValue());
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    const APInt &bits = integer.getValue();
    return IntegerAttr::get(
        integer.getType(),
        APInt(64, nudgeNumber(bits.sextOrTrunc(64).getSExtValue()))
            .sextOrTrunc(bits.getBitWidth()));
  }
  if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute))
    return builder.getDenseI64ArrayAttr(nudgeList(list.asArrayRef().vec()));
  if (auto list = dyn_cast<DenseI32ArrayAttr>(attribute))
    return builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(
        nudgeList({list.asArrayRef().begin(), list.asArrayRef().end()})));
  if (auto list = dyn_cast<DenseIntElementsAttr>(attribute);
      list && list.getElementType().isSignlessInteger(64)) {
    auto values = list.getValues<int64_t>();
    return DenseElementsAttr::get(
        list.getType(),
        ArrayRef<int64_t>(nudgeList({values.begin(), values.end()})));
  }
  if (auto map = dyn_cast<AffineMapAttr>(attribute))
    return AffineMapAttr::get(nudgeMap(map.getValue()));
  if (auto array = dyn_cast<ArrayAttr>(attribute); array && !array.empty()) {
    SmallVector<Attribute> elements(array.getValue());
    Attribute &element = elements[draw.below(elements.size())];
    element = nudge(element);
    return element ? builder.getArrayAttr(elements) : nullptr;
  }
  return nudgeEnum(attribute);
}

/// Whether `name`, which `op` does not have set, is a unit attribute. Finds out
/// by setting it: an op with properties ignores a value of the wrong kind.
static bool takesUnit(Operation *op, StringAttr name) {
  if (!op->getPropertiesStorage())
    return false;
  op->setInherentAttr(name, UnitAttr::get(op->getContext()));
  return op->removeAttr(name) != nullptr;
}

static SmallVector<StringAttr> changeableAttributes(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>())
    return {};
  return llvm::filter_to_vector(
      op->getName().getAttributeNames(), [&](StringAttr name) {
        return !isFixed(name) &&
               (op->getAttr(name) || name == "cast" || takesUnit(op, name));
      });
}

/// Moves padding between the low and high side of one dimension. The total
/// stays the same, so the result type stays valid.
static bool shiftPadding(Choices &draw, tensor::PadOp pad) {
  Shape low = pad.getStaticLow().vec(), high = pad.getStaticHigh().vec();
  if (low.empty())
    return false;
  unsigned d = draw.below(low.size());
  if (low[d] < 0 || high[d] < 0)
    return false;
  int64_t total = low[d] + high[d];
  low[d] = (low[d] + 1 + draw.below(total)) % (total + 1);
  high[d] = total - low[d];
  pad.setStaticLow(low);
  pad.setStaticHigh(high);
  return total > 0;
}

bool nudgeAttribute(Mutation &m) {
  // Usually skip fastmath and overflow flags. Most arith ops have them, so they
  // would crowd out all other attributes.
  bool takesFlags = m.draw.chance(15);
  SmallVector<std::pair<Operation *, StringAttr>> places;
  for (Operation *op : writtenOps(*m.testCase.module))
    for (StringAttr name : changeableAttributes(op))
      if (takesFlags || (name != "fastmath" && name != "overflowFlags"))
        places.emplace_back(op, name);
  if (places.empty())
    return false;
  auto [op, name] = m.draw.pick(places);

  Attribute former = op->getAttr(name);
  if (auto pad = dyn_cast<tensor::PadOp>(op);
      pad && name != "nofold" && !m.draw.chance(30))
    return shiftPadding(m.draw, pad);
  if (isa_and_present<UnitAttr>(former))
    return op->removeAttr(name) != nullptr;
  Attribute nudged =
      former ? Nudger{op, name, m.draw}.nudge(former)
      : name == "cast"
          ? parseEnum(op->getContext(), "linalg.type_fn", "cast_unsigned")
          : m.builder.getUnitAttr();
  if (!nudged || nudged == former)
    return false;
  op->setAttr(name, nudged);
  if (auto view = dyn_cast<memref::SubViewOp>(op))
    view.getResult().setType(
        cast<MemRefType>(inferViewType(op, view.getType().getShape())));
  // The region of a transpose or broadcast does not depend on its attributes,
  // so it needs no rebuilding.
  return isa<linalg::TransposeOp, linalg::BroadcastOp>(op) ||
         rebuildImplicitRegion(op);
}

} // namespace misfold
