//===- Program.cpp - A function under construction ------------------------===//

#include "generators/Program.h"

#include "core/Constants.h"
#include "values/Compare.h"

using namespace mlir;

namespace misfold {

static constexpr Flavour flavours[] = {Flavour::Distinct, Flavour::Small,
                                       Flavour::Wild};
/// Larger tensors find nothing that smaller ones do not, and take longer.
static constexpr int64_t maxOfferedElements = 400;
static constexpr size_t maxResults = 4;

Shape sizesOf(ArrayRef<Dim> dims) {
  Shape sizes;
  for (Dim dim : dims)
    sizes.push_back(dim.size);
  return sizes;
}

RankedTensorType tensorType(ArrayRef<Dim> dims, Type element) {
  auto shape = llvm::map_to_vector(dims, [](Dim dim) {
    return dim.isDynamic ? ShapedType::kDynamic : dim.size;
  });
  return RankedTensorType::get(shape, element);
}

Program::Program(MLIRContext &context, const Style &style)
    : style(style), builder(&context), module(emit<ModuleOp>()),
      inputSets(std::size(flavours)),
      machines(std::size(flavours), Machine(Profile{.doubleRounding = true})) {
  builder.setInsertionPointToEnd(module->getBody());
  function = emit<func::FuncOp>("kernel", builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(function.addEntryBlock());
}

Value Program::withSizes(Value tensor, const Shape &sizes) {
  tensorSizes[tensor] = sizes;
  return tensor;
}

Value Program::argument(Type type, function_ref<Tensor(Flavour)> value) {
  Value argument = body().addArgument(type, builder.getUnknownLoc());
  for (auto [flavour, inputs, machine] :
       llvm::zip_equal(flavours, inputSets, machines)) {
    inputs.push_back(value(flavour));
    machine.set(argument, toDatum(type, inputs.back()));
  }
  return withSizes(argument, inputSets.front().back().shape);
}

void Program::within(Region &region, TypeRange argumentTypes,
                     function_ref<void(ValueRange)> body) {
  OpBuilder::InsertionGuard guard(builder);
  size_t pinCount = pins.size();
  region.getBlocks().clear();
  Block *block = builder.createBlock(
      &region, {}, argumentTypes,
      SmallVector<Location>(argumentTypes.size(), builder.getUnknownLoc()));
  body(block->getArguments());
  pins.truncate(pinCount);
}

Value Program::outside(function_ref<Value()> build) {
  Block *block = builder.getInsertionBlock();
  if (block == &body())
    return build();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(
      body().findAncestorOpInBlock(*block->getParentOp()));
  return build();
}

Type Program::typeOf(ElementType type) {
  return toType(builder.getContext(), type);
}

Dims Program::dims(Value tensor) const {
  Dims result;
  for (auto [d, size] : llvm::enumerate(sizes(tensor)))
    result.push_back(
        {size, cast<ShapedType>(tensor.getType()).isDynamicDim(d)});
  return result;
}

SmallVector<Value> Program::values(function_ref<bool(Value)> accept) const {
  return llvm::filter_to_vector(available, accept);
}

Value Program::pin(Value value, int64_t number) {
  pins.emplace_back(value, number);
  return value;
}

bool Program::isSound(Block::iterator firstOp, size_t firstOffer) {
  ArrayRef<Value> offers = ArrayRef(offered).drop_front(firstOffer);
  auto isTooLarge = [&](Value value) {
    return isa<TensorType>(value.getType()) &&
           numElements(sizes(value)) > maxOfferedElements;
  };
  if (offers.empty() || llvm::any_of(offers, isTooLarge))
    return false;

  for (auto [flavour, machine] : llvm::zip_equal(flavours, machines)) {
    for (Operation &op : llvm::make_range(firstOp, body().end())) {
      machine.run(&op);
      if (machine.takeFailure())
        return false;
    }
    for (Value value : offers) {
      Tensor tensor = machine.toTensor(value.getType(), machine.get(value));
      if (!tensor.shape.empty() && tensor.shape != sizes(value))
        llvm::reportFatalInternalError(
            Twine("a rule takes a ") + tensor.typeStr() +
            " to have the sizes " + formatIndices(sizes(value)));
      if (llvm::is_contained(tensor.elements, Element::poison()))
        return false;
      if (flavour != Flavour::Wild && !tensor.elements.empty() &&
          !measureInformation({&tensor, 1}).isEnough())
        return false;
    }
  }
  return true;
}

bool Program::attempt(function_ref<void(Program &)> rule) {
  Operation *lastOp = body().empty() ? nullptr : &body().back();
  size_t availableCount = available.size(), offerCount = offered.size();
  size_t pinCount = pins.size();
  unsigned argumentCount = body().getNumArguments();

  rule(*this);
  if (isSound(lastOp ? std::next(lastOp->getIterator()) : body().begin(),
              offerCount))
    return true;

  while (!body().empty() && &body().back() != lastOp)
    body().back().erase();
  body().eraseArguments(argumentCount,
                        body().getNumArguments() - argumentCount);
  for (Tensors &inputs : inputSets)
    inputs.resize(argumentCount);
  available.truncate(availableCount);
  offered.truncate(offerCount);
  pins.truncate(pinCount);
  return false;
}

Case Program::finish(Random random) && {
  SmallVector<Value> results;
  bool showsData = false;
  for (Value value : llvm::reverse(offered)) {
    bool hasData =
        !isa<TensorType>(value.getType()) || numElements(sizes(value));
    bool isWanted = results.size() < maxResults &&
                    random.chance(value.use_empty() ? 85 : 8);
    if (results.empty() || isWanted || (hasData && !showsData)) {
      results.insert(results.begin(), value);
      showsData |= hasData;
    }
  }
  for (Value &result : results)
    if (ToResult toResult = toResults.lookup(result))
      result = toResult(*this, result);
  emit<func::ReturnOp>(results);
  function.setType(builder.getFunctionType(body().getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  return {std::move(module), function.getName().str(), std::move(inputSets)};
}

} // namespace misfold
