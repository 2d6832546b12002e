//===- Machine.cpp - The interpreter's values, memory and control flow ----===//

#include "oracles/evaluator/Machine.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "oracles/evaluator/Boundary.h"
#include "oracles/evaluator/Kernel.h"
#include "oracles/evaluator/Narrowing.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/ParallelScope.h"
#include "oracles/evaluator/Poison.h"
#include "oracles/evaluator/Promises.h"
#include "oracles/evaluator/StepLimit.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

static constexpr int maxCallDepth = 200;
/// The limit on nested regions, summed over all active calls. The evaluator
/// recurses for each region, so this keeps it from overflowing its own stack.
static constexpr int maxRegionDepth = 1500;

static constexpr int64_t maxAllocatedBytes = 1000 << 20;
/// A tensor with a buffer of this many elements is dropped after its last use.
static constexpr size_t largeBuffer = 4096;

bool Array::isContiguous() const {
  int64_t dense = 1;
  for (size_t d = rank(); d-- > 0; dense *= uint64_t(sizes[d]))
    if (sizes[d] > 1 && strides[d] != dense)
      return numElements(sizes) == 0;
  return true;
}

bool Array::isWhole() const {
  return offset == 0 && numElements(sizes) == std::ssize(buffer->elements) &&
         isContiguous();
}

bool Array::isAccessible() const {
  __int128 least = offset, most = offset;
  for (auto [size, stride] : llvm::zip_equal(sizes, strides))
    (stride < 0 ? least : most) += __int128(size - 1) * stride;
  return !buffer->isFreed && buffer->parts.empty() && least >= 0 &&
         most < std::ssize(buffer->elements);
}

Datum toDatum(Type type, const Tensor &value) {
  if (!isa<ShapedType>(builtinTypeOf(type)))
    return value.elements.front();
  return std::make_shared<const Array>(
      Array{std::make_shared<Buffer>(Buffer{value.elements}), value.type,
            value.shape, rowMajorStrides(value.shape)});
}

void Machine::fail(Verdict verdict, const Twine &reason, Cause cause) {
  if (failed())
    return;
  firstFailure = {.verdict = verdict, .reason = reason.str(), .cause = cause};
  if (currentOp) {
    firstFailure->op = currentOp->getName().getStringRef();
    firstFailure->reason.insert(0, firstFailure->op + ": ");
  }
}

bool Machine::requireExact(const Element &element) {
  if (element.state() == Element::State::Unknown)
    fail(Verdict::Inconclusive,
         "depends on a value that may differ between correct implementations");
  else if (!element.isExact())
    fail(Verdict::Undefined, "depends on a value that is " + element.str({}));
  return !failed();
}

bool Machine::chargeSteps(int64_t steps) {
  int64_t maxSteps = StepLimit::current();
  stepsTaken += std::min(steps, maxSteps + 1);
  if (stepsTaken > maxSteps)
    failAtStepLimit();
  return !failed();
}

void Machine::failAtStepLimit() {
  fail(Verdict::Unsupported,
       formatv("the evaluation takes over {0:N} steps", StepLimit::current()),
       Cause::StepLimit);
}

bool Machine::diesAt(Value value, Operation *op) const {
  if (!isa<TensorType>(value.getType()))
    return false;
  auto found = values.find(value);
  const auto *array =
      found == values.end() ? nullptr : std::get_if<1>(&found->second);
  Block *block = op->getBlock();
  return array && (*array)->buffer->elements.size() >= largeBuffer &&
         value.getParentBlock() == block &&
         llvm::all_of(value.getUsers(), [&](Operation *user) {
           user = block->findAncestorOpInBlock(*user);
           return user && (user == op || user->isBeforeInBlock(op));
         });
}

bool Machine::isLastUse(Value value) const {
  return regionDepth > 0 && diesAt(value, currentOp) &&
         llvm::count_if(value.getUses(), [&](OpOperand &use) {
           return currentOp->isAncestor(use.getOwner());
         }) == 1;
}

Data Machine::take(ValueRange range) {
  Data data = get(range);
  for (Value value : range)
    if (isLastUse(value))
      values.erase(value);
  return data;
}

Data Machine::get(ValueRange range) const {
  Data data;
  for (Value value : range)
    data.push_back(get(value));
  return data;
}

Element Machine::scalar(Value value) {
  if (const auto *element = std::get_if<Element>(&get(value)))
    return *element;
  fail(Verdict::Unsupported,
       formatv("unsupported operand type {0}", value.getType()));
  return Element::poison();
}

const Array &Machine::array(Value value) {
  // An op of an unregistered dialect has not been verified, so it may have a
  // scalar where we expect an array. This is the dummy to return then.
  static const Array nothing{std::make_shared<Buffer>(), {}, {0}, {1}};
  const auto *held = std::get_if<1>(&get(value));
  if (!held) {
    fail(Verdict::Unsupported,
         formatv("unsupported operand type {0}", value.getType()));
    return nothing;
  }
  const Array &array = **held;
  if (array.holdsVectors)
    fail(Verdict::Unsupported, "not supported on memrefs of vectors");
  // For an op without side effects this is not undefined behaviour: the result
  // would be poison too. But we cannot tell its sizes, so we give up.
  if (isPoison(array))
    fail(!currentOp || isMemoryEffectFree(currentOp) ? Verdict::Unsupported
                                                     : Verdict::Undefined,
         formatv("uses a {0} that is poison", value.getType()));
  return array;
}

int64_t Machine::integer(Value value) {
  Element element = scalar(value);
  return requireExact(element) ? element.asSigned(elementType(value.getType()))
                               : 0;
}

Shape Machine::integers(ValueRange range) {
  Shape list;
  for (Value value : range)
    list.push_back(integer(value));
  return list;
}

Shape Machine::integers(ArrayRef<int64_t> constants, ValueRange dynamic) {
  Shape list = constants.vec();
  auto next = dynamic.begin();
  for (int64_t &entry : list)
    if (ShapedType::isDynamic(entry))
      entry = integer(*next++);
  return list;
}

void Machine::set(Value value, Datum datum) {
  if (const auto *array = std::get_if<1>(&datum))
    if (auto type = dyn_cast<ShapedType>(builtinTypeOf(value.getType()));
        type && !hasSizes(type, (*array)->sizes))
      fail(Verdict::Undefined,
           formatv("a {0} has the sizes {1}", value.getType(),
                   formatIndices((*array)->sizes)));
  values[value] = std::move(datum);
}

void Machine::set(ValueRange range, ArrayRef<Datum> data) {
  for (auto [value, datum] : llvm::zip(range, data))
    set(value, datum);
}

ElementType Machine::elementType(Type type) {
  std::optional<ElementType> known = elementTypeOf(type);
  if (!known && partTypeOf(type))
    return ElementType::index();
  if (!known && holdsPointers(type))
    return Kernel::pointerType;
  if (!known)
    fail(Verdict::Unsupported, formatv("the evaluator has no type {0}", type),
         Cause::UnknownToEvaluator);
  if (known && narrowsTypes)
    return narrowed(*boundsProfile, *known);
  return known.value_or(ElementType());
}

Element Machine::makeComplex(const Element &real, const Element &imaginary) {
  complexNumbers.emplace_back(real, imaginary);
  return Element::index(std::ssize(complexNumbers) - 1);
}

std::pair<Element, Element> Machine::partsOf(const Element &complex) const {
  // A view of bytes may have made up the index.
  if (complex.isExact() && complex.asUnsigned() < complexNumbers.size())
    return complexNumbers[complex.asUnsigned()];
  Element part = complex.isExact() ? Element::unknown() : complex;
  return {part, part};
}

Tensor Machine::toTensor(Type type, const Datum &datum) {
  if (std::optional<ElementType> part = partTypeOf(type)) {
    Tensor whole = toTensor(IndexType::get(type.getContext()), datum);
    Tensor parts{*part, whole.shape};
    parts.shape.push_back(2);
    for (const Element &number : whole.elements) {
      parts.elements.push_back(partsOf(number).first);
      parts.elements.push_back(partsOf(number).second);
    }
    return parts;
  }
  if (const auto *element = std::get_if<Element>(&datum))
    return {elementType(type), {}, {*element}};
  require(!isPoison(*std::get<1>(datum)), "an output is poison as a whole");
  Array dense = copyOf(*std::get<1>(datum));
  return {elementType(type), dense.sizes, std::move(dense.buffer->elements)};
}

Array Machine::allocate(ElementType type, Shape sizes) {
  int64_t count = numElements(sizes);
  if (llvm::any_of(sizes, [](int64_t size) { return size < 0; }))
    fail(Verdict::Undefined, "negative size in " + formatIndices(sizes));
  else if (count > maxElements)
    fail(Verdict::Unsupported,
         formatv("an array has over {0:N} elements", maxElements));
  // An array costs the evaluator nothing until it is written, but the compiled
  // original must fit its memory.
  else if (profile() && count > maxDenseElements / 4)
    allocatedBytes += count * type.byteSize();
  if (allocatedBytes > maxAllocatedBytes)
    fail(Verdict::Unsupported,
         formatv("the arrays take over {0:N} MB", maxAllocatedBytes >> 20));
  if (failed() || !chargeSteps(1)) {
    llvm::fill(sizes, 0);
    count = 1;
  }
  Buffer buffer{Elements::repeating({Element()}, count), now()};
  chargeSteps(std::ssize(buffer.elements.pattern()) / elementsPerStep);
  Shape strides = rowMajorStrides(sizes);
  return {std::make_shared<Buffer>(std::move(buffer)), type, std::move(sizes),
          std::move(strides)};
}

std::vector<Element> *Machine::edit(Buffer &buffer) {
  if (buffer.elements.isOwned())
    return failed() ? nullptr : &buffer.elements.edit();
  if (std::ssize(buffer.elements) > maxElements)
    fail(Verdict::Unsupported,
         formatv("writes to an array of over {0:N} elements", maxElements));
  return chargeSteps(std::ssize(buffer.elements) / elementsPerStep)
             ? &buffer.elements.edit()
             : nullptr;
}

Array Machine::copyOrReuse(Value value) {
  const Array &original = array(value);
  bool isUnshared = !failed() && std::get<1>(get(value)).use_count() == 1 &&
                    original.buffer.use_count() == 1;
  return isUnshared && isLastUse(value) && original.isWhole()
             ? original
             : copyOf(original);
}

Array Machine::copyOf(const Array &source) {
  Array result = allocate(source.type, source.sizes);
  copy(source, result);
  return result;
}

int64_t Machine::address(const Array &array, Indices point) {
  bool inBounds = point.size() == array.rank();
  // Unsigned, since the strides of a broken view may overflow.
  uint64_t position = array.offset;
  for (size_t d = 0; inBounds && d < point.size(); ++d) {
    inBounds = point[d] >= 0 && point[d] < array.sizes[d];
    position += uint64_t(point[d]) * uint64_t(array.strides[d]);
  }
  if (!inBounds)
    fail(Verdict::Undefined, formatIndices(point) + " is out of the bounds " +
                                 formatIndices(array.sizes));
  require(!array.buffer->isFreed, "the buffer has been freed");
  if (!array.buffer->parts.empty())
    fail(Verdict::Unsupported, "the buffer is also viewed as another type");
  require(position < array.buffer->elements.size(),
          "the view reaches outside its buffer");
  return int64_t(position);
}

void Machine::checkForRace(const Array &array, int64_t position,
                           Effect effect) {
  for (ParallelScope *scope : parallelScopes)
    require(!scope->races(*array.buffer, position, effect),
            "races with another thread or iteration");
}

Element Machine::load(const Array &array, Indices point) {
  int64_t position = address(array, point);
  if (failed())
    return Element::poison();
  checkForRace(array, position, Effect::Load);
  return array.buffer->elements[position];
}

void Machine::store(const Array &array, Indices point, const Element &element) {
  require(!array.buffer->isConstant, "writes to a constant");
  int64_t position = address(array, point);
  if (std::vector<Element> *all = edit(*array.buffer)) {
    bool isSame = (*all)[position] == element && element != Element::unknown();
    checkForRace(array, position,
                 isSame ? Effect::SameStore : Effect::ChangingStore);
    (*all)[position] = element;
  }
}

Element Machine::update(const Array &array, Indices point, StringRef kind,
                        function_ref<Element(Element)> compute) {
  require(!array.buffer->isConstant, "writes to a constant");
  int64_t position = address(array, point);
  if (!edit(*array.buffer))
    return Element::poison();
  checkForRace(array, position, Effect::Update);
  for (ParallelScope *scope : parallelScopes)
    if (scope->mixesUpdates(*array.buffer, position, kind) && profile())
      fail(Verdict::Inconclusive,
           "parallel tasks apply different kinds of atomic update to one "
           "element, so the result may depend on their order");
  Element old = array.buffer->elements[position], next = compute(old);
  array.buffer->elements.edit()[position] = next;
  return old;
}

static void copyUnchecked(Indices sizes, const Elements &from, int64_t start,
                          Indices fromStrides, Element *to, Indices toStrides) {
  if (sizes.empty())
    *to = from[start];
  else if (sizes.size() == 1)
    for (int64_t i = 0; i < sizes[0]; ++i)
      to[i * toStrides[0]] = from[start + i * fromStrides[0]];
  else
    for (int64_t i = 0; i < sizes[0]; ++i)
      copyUnchecked(sizes.subspan(1), from, start + i * fromStrides[0],
                    fromStrides.subspan(1), to + i * toStrides[0],
                    toStrides.subspan(1));
}

bool Machine::mayRace(const Array &array) const {
  return llvm::any_of(parallelScopes, [&](const ParallelScope *scope) {
    return !scope->isPrivate(*array.buffer);
  });
}

void Machine::copy(const Array &source, const Array &target) {
  if (source.sizes != target.sizes)
    fail(Verdict::Undefined, "copies the sizes " + formatIndices(source.sizes) +
                                 " into " + formatIndices(target.sizes));
  int64_t count = numElements(source.sizes);
  if (failed() || count <= 0 || count > maxElements || mayRace(source) ||
      mayRace(target) || target.buffer->isConstant || !source.isAccessible() ||
      !target.isAccessible())
    return forEachPoint(
        source.sizes, [&](Indices at) { store(target, at, load(source, at)); });

  const Elements &from = source.buffer->elements;
  if (target.isWhole() && from.pattern().size() == 1)
    target.buffer->elements = Elements::repeating({from.front()}, count);
  else if (target.isWhole() && source.isWhole())
    target.buffer->elements = from;
  else if (std::vector<Element> *to = edit(*target.buffer);
           to && chargeSteps(count / elementsPerStep))
    copyUnchecked(source.sizes, from, source.offset, source.strides,
                  &(*to)[target.offset], target.strides);
}

void Machine::fill(const Array &target, const Element &element) {
  copy({std::make_shared<Buffer>(Buffer{{element}, now() + 1}), target.type,
        target.sizes, Shape(target.rank(), 0)},
       target);
}

void Machine::forEachPoint(Indices sizes, function_ref<void(Indices)> visit) {
  if (!failed() && chargeSteps(numElements(sizes)))
    forEachIndex(sizes, [&](Indices point) {
      if (!failed())
        visit(point);
    });
}

void Machine::run(Operation *op) {
  llvm::SaveAndRestore current(currentOp, op);
  if (opObserver)
    opObserver(*this, op);
  const Semantics *&semantics = semanticsCache[op->getName()];
  if (!semantics)
    semantics = OpTable::get().lookup(op);
  if (!semantics)
    runUsersOp(op);
  else if (chargeSteps(1) && mayBeNarrowed(*this, op))
    runInEitherWidth(*this, op, *semantics);
  else if (!failed())
    semantics->run(*this, op);
  if (kernel && profile() && !failed())
    checkHints(*this, op);
}

void Machine::runAs(Operation *op, function_ref<void()> work) {
  llvm::SaveAndRestore current(currentOp, op);
  work();
}

Data Machine::run(Region &region, Data arguments) {
  llvm::SaveAndRestore depth(regionDepth, regionDepth + 1);
  if (regionDepth > maxRegionDepth)
    fail(Verdict::Unsupported,
         formatv("regions nest over {0:N} deep", maxRegionDepth));
  if (region.empty())
    fail(Verdict::Unsupported, "a region is empty");
  if (failed())
    return {};
  Block *block = &region.front();
  set(block->getArguments(), std::exchange(arguments, {}));
  auto dropDeadOperands = [&](Operation &op) {
    for (Value operand : op.getOperands())
      if (diesAt(operand, &op))
        values.erase(operand);
  };
  while (chargeSteps(1)) {
    for (Operation &op : *block) {
      if (&op == &block->back() && op.getNumSuccessors() == 0 &&
          OpTable::get().leavesRegion(op.getName().getStringRef())) {
        Data yielded = get(op.getOperands());
        dropDeadOperands(op);
        return yielded;
      }
      run(&op);
      if (failed())
        return {};
      // A branch may have just set its own operands, as block arguments.
      if (!nextBlock)
        dropDeadOperands(op);
    }
    block = std::exchange(nextBlock, nullptr);
    if (!block)
      break;
  }
  return {};
}

Element Machine::runAt(Region &region, Indices point) {
  Data coordinates;
  for (int64_t index : point)
    coordinates.emplace_back(Element::index(index));
  Data yielded = run(region, coordinates);
  return failed() ? Element::poison() : std::get<Element>(yielded.front());
}

Data Machine::call(Operation *function, ArrayRef<Datum> arguments) {
  llvm::SaveAndRestore depth(callDepth, callDepth + 1);
  if (auto declared = cast<FunctionOpInterface>(function);
      declared.isExternal())
    return callExternal(*this, declared, arguments);
  if (callDepth > maxCallDepth)
    fail(Verdict::Unsupported,
         formatv("calls nest over {0} deep", maxCallDepth));
  if (failed())
    return {};
  auto callerValues = std::exchange(values, decltype(values)());
  auto callerBuffers = std::exchange(stackBuffers, {});
  Data results = run(function->getRegion(0), Data(arguments));
  for (const auto &buffer :
       std::exchange(stackBuffers, std::move(callerBuffers)))
    buffer->isFreed = true;
  values = std::move(callerValues);
  return results;
}

void Machine::resume(Activation other) {
  values = std::move(other.values);
  stackBuffers = std::move(other.stackBuffers);
  parallelScopes = std::move(other.parallelScopes);
  iteration = other.iteration;
  currentOp = other.currentOp;
  callDepth = other.callDepth;
  regionDepth = other.regionDepth;
}

void Machine::jump(Block *block, ValueRange arguments) {
  set(block->getArguments(), get(arguments));
  nextBlock = block;
}

} // namespace misfold
