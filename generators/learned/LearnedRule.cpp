//===- LearnedRule.cpp - The generator rule for a user's ops --------------===//

#include "generators/engine/Builders.h"
#include "generators/engine/Operands.h"
#include "generators/engine/Rule.h"
#include "generators/learned/Example.h"
#include "generators/learned/Learned.h"
#include "ir/case/Constants.h"
#include "oracles/evaluator/OpTable.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

/// A value of the user's own type can be neither an argument nor a result of
/// the program. So the rule also emits ops that make such a value, and ops that
/// use it, in chains of up to this many.
static constexpr unsigned maxChainLength = 3;

/// Lowerings go wrong at the edges of tiles, and where an index outgrows a
/// narrow type. So one size of an op is sometimes near such a limit.
static constexpr unsigned longSizePercent = 6;
static constexpr int64_t longSizes[] = {
    31,  32,  33,  48,  63,  64,  65,   96,   100,  127,   128,  129,
    192, 255, 256, 257, 300, 513, 1025, 2049, 4097, 40000, 70000};
/// The most elements in a tensor of such an op.
static constexpr int64_t mostLongElements = 150'000;

//===-- Attributes --------------------------------------------------------===//

/// Passes often ask whether a float is negative, one, or a power of two. Huge
/// and tiny values are left out, since folding two of them would overflow at
/// compile time, where --allow-overflow cannot see it.
static double drawFloat(Choices &draw, double example,
                        ArrayRef<double> nearby) {
  double sign = draw.chance(35) ? -1 : 1;
  // Patterns on two ops look for floats that are equal, or that cancel.
  if (!nearby.empty() && draw.chance(25)) {
    double other = draw.pick(nearby);
    return sign * (other != 0 && draw.chance(30) ? 1 / other : other);
  }
  switch (draw.weighted({3, 6, 2, 1})) {
  case 0:
    return sign * example;
  case 1:
    return sign * std::ldexp(1.0, int(draw.range(-3, 3)));
  case 2:
    return sign * double(draw.range(1, 40)) / 4;
  default:
    return draw.pick({0.0, 0.1, 1e-3, 100.0});
  }
}

static bool hasIntegers(Attribute attribute) {
  auto list = dyn_cast<ArrayAttr>(attribute);
  return (isa<IntegerAttr>(attribute) && !isa<BoolAttr>(attribute)) ||
         isa<DenseI64ArrayAttr, DenseI32ArrayAttr>(attribute) ||
         (list && llvm::any_of(list, hasIntegers));
}

/// Draws the attributes that are not among the numbers() of the example.
static void drawAttributes(Program &p, const LearnedOp &learned,
                           Example &example, ArrayRef<Value> operands) {
  SmallVector<double> nearby;
  for (Value operand : operands)
    if (Operation *producer = operand.getDefiningOp();
        producer && !producer->isRegistered())
      for (NamedAttribute attribute : attributesOf(producer))
        if (auto real = dyn_cast<FloatAttr>(attribute.getValue()))
          nearby.push_back(real.getValueAsDouble());

  for (const auto &[name, values] : learned.attributeValues) {
    Attribute value = attributesOf(example.op()).get(name);
    if (value && hasIntegers(value))
      continue;
    if (p.draw.chance(50)) {
      std::string text = p.draw.pick(values);
      value =
          text.empty() ? nullptr : parseAttribute(text, p.builder.getContext());
    }
    if (auto real = dyn_cast_if_present<FloatAttr>(value);
        real && elementTypeOf(real.getType()) && p.draw.chance(80))
      value = FloatAttr::get(
          real.getType(), drawFloat(p.draw, real.getValueAsDouble(), nearby));
    else if (isa_and_present<BoolAttr>(value) && p.draw.chance(50))
      value = p.builder.getBoolAttr(p.draw.chance(50));
    else if (isa_and_present<UnitAttr>(value) && p.draw.chance(25))
      value = nullptr;
    example.setAttribute(name, value);
  }
}

//===-- Sizes -------------------------------------------------------------===//

namespace {
/// The values of the numbers() of one op, which are settled one by one.
class Sizing {
public:
  /// With `keepsEqual`, free numbers that are equal in the example stay equal.
  /// If the user's verifier checks no shapes, every size is learned as free,
  /// and only the example shows which sizes must agree.
  Sizing(const OpForm &form, const Example &example, bool keepsEqual)
      : rules(form.numbers), original(example.numbers()),
        values(original.size()), numSizes(example.countSizes()) {
    for (auto [i, rule] : llvm::enumerate(rules)) {
      if (rule.kind == NumberRule::Fixed)
        values[i] = original[i];
      for (size_t j = 0; keepsEqual && j < i; ++j)
        if (rule.kind == NumberRule::Free &&
            rules[j].kind == NumberRule::Free && original[j] == original[i])
          rule.a = rules[j].a;
    }
  }

  /// Settles the numbers from `first` on as `sizes`. Returns false, and may
  /// have settled some, if that contradicts what is settled already.
  bool bind(size_t first, ArrayRef<int64_t> sizes) {
    for (auto [d, size] : llvm::enumerate(sizes)) {
      std::optional<int64_t> &value = slot(first + d);
      if (rules[first + d].isDerived() || value.value_or(size) != size)
        return false;
      value = size;
    }
    return true;
  }

  /// Settles `count` numbers from `first` on, and returns them.
  Shape draw(Program &p, size_t first, size_t count) {
    Shape numbers;
    for (size_t i = first; i < first + count; ++i) {
      if (!slot(i) && !rules[i].isDerived())
        slot(i) = i < numSizes ? drawSize(p) : drawInteger(p.draw, original[i]);
      numbers.push_back(slot(i).value_or(0));
    }
    return numbers;
  }

  /// All the numbers; nothing if a size is negative.
  std::optional<Shape> finish(Program &p) {
    Shape numbers = draw(p, 0, rules.size());
    for (auto [i, rule] : llvm::enumerate(rules)) {
      if (rule.isDerived())
        numbers[i] = rule.derive(numbers);
      // The verifier may allow values that learning has not tried.
      if (rule.kind == NumberRule::Fixed && i >= numSizes && p.draw.chance(4))
        numbers[i] = drawInteger(p.draw, numbers[i]);
      if (i < numSizes && numbers[i] < 0)
        return std::nullopt;
    }
    return numbers;
  }

private:
  std::optional<int64_t> &slot(size_t i) {
    return values[rules[i].kind == NumberRule::Free ? rules[i].a : i];
  }

  /// Often a size that the op has already, so that one value fits two operands.
  int64_t drawSize(Program &p) {
    if (std::optional<int64_t> other =
            values[p.draw.below(std::min<size_t>(numSizes, 256))];
        other && p.draw.chance(40))
      return *other;
    if (hasLongSize || !p.draw.chance(longSizePercent))
      return drawDim(p).size;
    hasLongSize = true;
    return longSizes[p.draw.below(std::size(longSizes))];
  }

  static int64_t drawInteger(Choices &draw, int64_t example) {
    if (draw.chance(50))
      return int64_t(uint64_t(example) + draw.pick({0, 1, -1, 2}));
    return draw.pick({0, 1, 2, 3, 4, 5, 8, -1});
  }

  std::vector<NumberRule> rules;
  Shape original;
  std::vector<std::optional<int64_t>> values;
  size_t numSizes;
  bool hasLongSize = false;
};

//===-- Ops ---------------------------------------------------------------===//

/// One use of the rule.
class LearnedEmitter {
public:
  explicit LearnedEmitter(Program &p) : p(p) {}
  void run();

private:
  using Choice = std::pair<const LearnedOp *, const OpForm *>;
  std::optional<Choice> chooseForm(function_ref<bool(const OpForm &)> accept);
  Choice chooseFirst();
  Operation *emit(Choice choice, Value wanted, unsigned depth);
  Value reuse(Type type, size_t first, Sizing &sizing, Value wanted,
              unsigned percent);
  Value makePlain(Type type, const Shape &sizes, ArrayRef<Value> others);
  Value makeOpaqueOperand(Type type, size_t first, Sizing &sizing,
                          unsigned depth);

  Program &p;
  /// The values of the user's own types, which no other rule may see.
  SmallVector<Value> usersValues;
};
} // namespace

static bool hasOpaqueType(ArrayRef<std::string> kinds) {
  return llvm::any_of(kinds, [](StringRef kind) { return kind.contains('!'); });
}

/// Every op is as likely as any other, however many forms it has.
std::optional<LearnedEmitter::Choice>
LearnedEmitter::chooseForm(function_ref<bool(const OpForm &)> accept) {
  SmallVector<const LearnedOp *> ops;
  for (const LearnedOp &op : p.learned->ops)
    if (llvm::any_of(op.forms, accept))
      ops.push_back(&op);
  if (ops.empty())
    return std::nullopt;
  const LearnedOp *op = ops[p.draw.seed() * ops.size() >> 16];
  SmallVector<const OpForm *> forms;
  for (const OpForm &form : llvm::make_filter_range(op->forms, accept))
    forms.push_back(&form);
  return Choice{op, p.draw.pick(forms)};
}

/// An earlier value for an operand like `type`, whose sizes are the numbers
/// from `first` on; `wanted` if that fits, and otherwise any that does, with a
/// chance of `percent`. Null if none is taken.
Value LearnedEmitter::reuse(Type type, size_t first, Sizing &sizing,
                            Value wanted, unsigned percent) {
  auto runtimeSizes = [&](Value value) {
    return isa<TensorType>(type) && isPlain(type)
               ? p.sizes(value)
               : sizesOf(value.getType()).vec();
  };
  auto fits = [&](Value value) {
    Type own = value.getType();
    return own.getTypeID() == type.getTypeID() &&
           getElementTypeOrSelf(own) == getElementTypeOrSelf(type) &&
           sizesOf(own).size() == sizesOf(type).size() &&
           Sizing(sizing).bind(first, runtimeSizes(value));
  };
  SmallVector<Value> earlier = isPlain(type)
                                   ? p.values(fits)
                                   : llvm::filter_to_vector(usersValues, fits);
  if (!llvm::is_contained(earlier, wanted)) {
    if (earlier.empty() || !p.draw.chance(percent))
      return nullptr;
    wanted = p.draw.recent(earlier);
  }
  sizing.bind(first, runtimeSizes(wanted));
  return wanted;
}

/// A new operand like `type`, with `sizes`. `others` are the op's operands so
/// far, some of them null.
Value LearnedEmitter::makePlain(Type type, const Shape &sizes,
                                ArrayRef<Value> others) {
  Type element = getElementTypeOrSelf(type);
  // Integers are often indices into another operand.
  Shape bounds;
  for (Value other : others)
    if (other && isa<TensorType>(other.getType()) && isPlain(other.getType()))
      llvm::append_range(bounds, p.sizes(other));
  std::optional<int64_t> most;
  if (element.isIntOrIndex() && !bounds.empty() && !p.draw.chance(25))
    most = std::max<int64_t>(
        (p.draw.chance(30) ? p.draw.pick(bounds) : bounds.front()) - 1, 0);

  if (!isa<TensorType>(type))
    return most ? constant(
                      p, type,
                      double(p.draw.range(0, std::min<int64_t>(*most, 255))))
                : scalarOperand(p, type);
  Dims dims;
  for (int64_t size : sizes)
    dims.push_back({size});
  Filler data = most ? integersIn(0, *most) : anyData;
  if (numElements(sizes) > p.style.mostElements)
    return p.argument(tensorType(dims, element), sizes, data);
  Value tensor = freshTensor(p, dims, element, data);
  p.share(tensor);
  return tensor;
}

/// The result of another of the user's ops, for an operand like `type`.
Value LearnedEmitter::makeOpaqueOperand(Type type, size_t first, Sizing &sizing,
                                        unsigned depth) {
  std::string kind = kindOf(type);
  bool mayGoOn = depth < maxChainLength && p.draw.chance(40);
  std::optional<Choice> producer = chooseForm([&](const OpForm &form) {
    return llvm::is_contained(form.resultKinds, kind) &&
           (mayGoOn || !hasOpaqueType(form.operandKinds));
  });
  Operation *op = producer ? emit(*producer, nullptr, depth + 1) : nullptr;
  return op ? reuse(type, first, sizing, usersValues.back(), 100) : nullptr;
}

/// Emits the op with `wanted` as an operand, if that fits. Returns null if
/// there are no operands for it, or if the user's verifier rejects it.
Operation *LearnedEmitter::emit(Choice choice, Value wanted, unsigned depth) {
  auto [learned, form] = choice;
  MLIRContext *context = p.builder.getContext();
  Example example(form->text, *context);
  // Follow the element type of the case, so that values fit operands.
  if (Type usual = p.typeOf(p.style.element);
      llvm::is_contained(form->elementTypes, formatv("{0}", usual).str()))
    example.replaceMainElement(usual);
  Sizing sizing(*form, example, /*keepsEqual=*/p.draw.chance(30));

  // Any operand may be the first to be settled, and so continue a chain. New
  // integers come last, when the sizes that they may index are known.
  SmallVector<Type> types(example.op()->getOperandTypes());
  SmallVector<Value> operands(types.size());
  Shape order, integers;
  for (int64_t i : p.draw.permutation(types.size())) {
    Type element = getElementTypeOrSelf(types[i]);
    (element.isIntOrIndex() && element != example.mainElement() ? integers
                                                                : order)
        .push_back(i);
  }
  llvm::append_range(order, integers);
  // Continue a chain before any new operand settles a size that would not fit.
  for (int64_t i : order) {
    if (!wanted || kindOf(types[i]) == kindOf(wanted.getType()))
      operands[i] = reuse(types[i], example.firstSizeOf(i), sizing, wanted,
                          /*percent=*/88);
    if (operands[i])
      break;
  }
  for (int64_t i : order) {
    if (operands[i])
      continue;
    size_t first = example.firstSizeOf(i);
    // Reuse is rarer here, or most ops would have one value for all operands.
    operands[i] = reuse(types[i], first, sizing, nullptr,
                        /*percent=*/isPlain(types[i]) ? 30 : 60);
    if (!operands[i] && !isPlain(types[i])) {
      operands[i] = makeOpaqueOperand(types[i], first, sizing, depth);
    } else if (!operands[i]) {
      Shape sizes = sizing.draw(p, first, sizesOf(types[i]).size());
      if (numElements(sizes) <= mostLongElements)
        operands[i] = makePlain(types[i], sizes, operands);
    }
    if (!operands[i])
      return nullptr;
  }

  std::optional<Shape> numbers = sizing.finish(p);
  if (!numbers)
    return nullptr;
  example.setNumbers(*numbers);
  drawAttributes(p, *learned, example, operands);
  SmallVector<Type> resultTypes(example.op()->getResultTypes());
  auto elementsOf = [](Type type) { return numElements(sizesOf(type).vec()); };
  if (llvm::any_of(resultTypes, [&](Type type) {
        return elementsOf(type) > mostLongElements;
      }))
    return nullptr;
  if (form->allowsDynamicSizes && !hasOpaqueType(form->operandKinds) &&
      !hasOpaqueType(form->resultKinds) && drawDynamic(p))
    example.makeSizesDynamic();

  auto convert = [&](Value value, Type type) -> Value {
    return value.getType() == type ? value
                                   : p.emit<tensor::CastOp>(type, value);
  };
  IRMapping mapping;
  for (auto [argument, operand] :
       llvm::zip_equal(example.op()->getOperands(), operands))
    mapping.map(argument, convert(operand, argument.getType()));
  Operation *op = p.builder.clone(*example.op(), mapping);
  if (!OpMeanings::of(context)->isValid(op))
    return nullptr;
  p.hasOpWithoutMeaning |=
      !OpTable::get().lookup(op) && !meaningOf(op).function;
  for (auto [result, type] : llvm::zip_equal(op->getResults(), resultTypes)) {
    if (!isPlain(type)) {
      usersValues.push_back(result);
      continue;
    }
    Value plain = p.withSizes(convert(result, type), sizesOf(type).vec());
    if (elementsOf(type) > p.style.mostElements)
      p.offerLarge(plain);
    else
      p.offer(plain);
  }
  return op;
}

/// Often an op that some test has together with the program's latest op of the
/// user's, because those are the pairs that patterns match.
LearnedEmitter::Choice LearnedEmitter::chooseFirst() {
  const LearnedOp *previous = nullptr;
  for (Operation &op : *p.builder.getInsertionBlock())
    for (const LearnedOp &learned : p.learned->ops)
      if (!op.isRegistered() && op.getName().getStringRef() == learned.name)
        previous = &learned;
  unsigned reach = previous ? p.draw.weighted({4, 4, 2}) : 0;
  SmallVector<const LearnedOp *> ops;
  for (const LearnedOp &op : p.learned->ops)
    if (reach == 0 || &op == previous ||
        (reach == 1 && previous->neighbours.contains(op.name)))
      ops.push_back(&op);
  const LearnedOp *op = ops[p.draw.seed() * ops.size() >> 16];
  return {op, &op->forms[p.draw.below(op->forms.size())]};
}

void LearnedEmitter::run() {
  Operation *op = emit(chooseFirst(), nullptr, 0);
  for (unsigned length = 1; op && llvm::none_of(op->getResultTypes(), isPlain);
       ++length) {
    std::string kind = kindOf(op->getResult(0).getType());
    bool mayGoOn = length < maxChainLength && p.draw.chance(40);
    std::optional<Choice> user = chooseForm([&](const OpForm &form) {
      return llvm::is_contained(form.operandKinds, kind) &&
             (mayGoOn || !hasOpaqueType(form.resultKinds));
    });
    op = user ? emit(*user, op->getResult(0), 0) : nullptr;
  }
  if (!op)
    p.giveUp();
}

const Rule &learnedRule() {
  static constexpr Rule rule{"learned", 1,
                             [](Program &p) { LearnedEmitter(p).run(); }};
  return rule;
}

} // namespace misfold
