//===- Walker.cpp - Symbolic execution that collects a Problem ------------===//

#include "generators/inputs/Walker.h"

#include "generators/inputs/RuleTable.h"
#include "ir/case/ForeignDialects.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

/// A walk stops modelling ops after maxSteps of them, and forgets terms that
/// are deeper than maxDepth.
static constexpr int64_t maxSteps = 20'000;
static constexpr int64_t maxDepth = 500;

static constexpr unsigned maxWalks = 8;

Symbol Symbol::list(Terms sizes, Terms elements) {
  if (elements.empty() || !isShortList({{std::ssize(elements)}}))
    return {std::move(sizes)};
  Bounds bounds{elements.front(), elements.front()};
  for (const Term &element : elements)
    bounds = {lesser(bounds.least, element), greater(bounds.most, element)};
  if (sizes.size() > 1)
    elements.clear();
  return {std::move(sizes), bounds, std::move(elements)};
}

Symbol Symbol::constant(const Tensor &value) {
  Terms sizes(value.shape.begin(), value.shape.end());
  if (value.type.isFloat() || value.elements.empty() || !value.isExact())
    return {sizes};
  auto numbers =
      llvm::map_to_vector(value.elements.pattern(), [&](const Element &x) {
        return value.type.width == 1 ? int64_t(x.asUnsigned())
                                     : x.asSigned(value.type);
      });
  if (isShortList(value.shape))
    return list(sizes, {numbers.begin(), numbers.end()});
  auto [least, most] = std::ranges::minmax(numbers);
  return {sizes, Bounds{least, most}};
}

void Walker::walk(Problem &problem, Operation *function,
                  const Symbols &arguments) {
  for (unsigned number = 0, count = 1; number < count; ++number) {
    Walker walker(problem, number);
    walker.call(function, arguments);
    if (walker.numBoundPicks > 0)
      count = std::clamp(2 + 2 * llvm::Log2_32_Ceil(walker.numBoundPicks),
                         count, maxWalks);
  }
}

/// Walk 0 takes every lower bound and walk 1 every upper bound. Walks 2k and 2k
/// + 1 choose by bit k - 1 of the call's sequence number, in opposite ways. So
/// two calls differ in the walks for any bit in which their numbers differ.
Term Walker::pickBound(const Bounds &bounds) {
  if (bounds.least.isSameAs(bounds.most))
    return bounds.least;
  unsigned bit = (numBoundPicks++ << 1) >> (number / 2);
  return (bit ^ number) & 1 ? bounds.most : bounds.least;
}

Term Walker::unknown() {
  return problem.addVariable(Variable::Role::Unknown, INT32_MIN, INT32_MAX);
}

Symbol Walker::get(Value value) {
  if (!symbols.contains(value))
    set(value, Symbol());
  return symbols[value];
}

Symbols Walker::get(ValueRange range) {
  Symbols list;
  for (Value value : range)
    list.push_back(get(value));
  return list;
}

void Walker::set(Value value, Symbol symbol) {
  auto type = dyn_cast<ShapedType>(builtinTypeOf(value.getType()));
  if (!type) {
    symbol.sizes = Terms();
  } else if (type.hasRank()) {
    if (symbol.sizes && std::ssize(*symbol.sizes) != type.getRank())
      symbol = symbol.resized(std::nullopt);
    Terms sizes;
    for (auto [d, promised] : llvm::enumerate(type.getShape())) {
      bool isKnown = symbol.sizes && (*symbol.sizes)[d].depth() < maxDepth;
      if (ShapedType::isDynamic(promised))
        sizes.push_back(isKnown ? (*symbol.sizes)[d] : unknown());
      else
        sizes.emplace_back(promised);
      if (isKnown)
        require((*symbol.sizes)[d] == sizes.back());
    }
    symbol.sizes = std::move(sizes);
  }
  if (type && symbol.sizes) {
    for (const Term &size : *symbol.sizes) {
      if (size.kind() != Term::Kind::Variable ||
          problem.variables[size.position()].least < 0)
        require(size >= 0);
      noteExtent(size);
    }
    problem.volumes.push_back(ifElse(guard, product(*symbol.sizes), 0));
  }
  if (symbol.bounds && symbol.bounds->most.depth() > maxDepth)
    symbol = {symbol.sizes};
  symbols[value] = std::move(symbol);
}

void Walker::set(ValueRange range, const Symbols &list) {
  for (auto [i, value] : llvm::enumerate(range))
    set(value, i < list.size() ? list[i] : Symbol());
}

void Walker::store(Value array, const Symbol &source) {
  Symbol symbol = get(array);
  if (symbol.bounds && source.bounds)
    symbol.bounds = {lesser(symbol.bounds->least, source.bounds->least),
                     greater(symbol.bounds->most, source.bounds->most)};
  else if (source.bounds)
    symbol.bounds = source.bounds;
  if (symbol.bounds && symbol.bounds->most.depth() > maxDepth)
    symbol.bounds.reset();
  symbols[array] = symbol.resized(symbol.sizes);
}

Term Walker::integer(Value value) {
  if (!get(value).bounds)
    symbols[value].bounds = Symbol::integer(unknown()).bounds;
  return pickBound(*symbols[value].bounds);
}

Terms Walker::integers(ValueRange range) {
  Terms list;
  for (Value value : range)
    list.push_back(integer(value));
  return list;
}

Terms Walker::integers(ArrayRef<int64_t> constants, ValueRange dynamic) {
  Terms list;
  auto next = dynamic.begin();
  for (int64_t entry : constants)
    list.push_back(ShapedType::isDynamic(entry) && next != dynamic.end()
                       ? integer(*next++)
                       : entry);
  return list;
}

static void addUnlessConstant(Terms &list, const Term &term) {
  if (!term.constant())
    list.push_back(term);
}

void Walker::require(const Term &condition) {
  addUnlessConstant(problem.requirements, !guard || condition);
}

void Walker::wish(const Term &condition) {
  addUnlessConstant(problem.wishes, !guard || condition);
}

void Walker::requireSame(ArrayRef<Term> a, ArrayRef<Term> b) {
  for (auto [x, y] : llvm::zip(a, b))
    require(x == y);
}

void Walker::requireInside(ArrayRef<Term> point, ArrayRef<Term> sizes) {
  for (auto [index, size] : llvm::zip(point, sizes))
    require(isInBounds(index, size));
}

void Walker::noteBranch(const Term &condition) {
  if (number == 0 && condition.depth() > 0)
    problem.branches.push_back(condition);
}

void Walker::noteExtent(const Term &extent) {
  if (llvm::none_of(problem.extents,
                    [&](const Term &other) { return other.isSameAs(extent); }))
    addUnlessConstant(problem.extents, extent);
}

void Walker::under(const Term &condition, function_ref<void()> body) {
  llvm::SaveAndRestore narrowed(guard, guard && condition);
  body();
}

void Walker::atCorner(const Terms &counts,
                      function_ref<void(const Terms &)> body) {
  llvm::SaveAndRestore more(repeats, repeats * product(counts));
  problem.volumes.push_back(ifElse(guard, repeats, 0));
  Terms corner;
  Term runs = 1;
  for (const Term &count : counts) {
    noteExtent(count);
    corner.push_back(pickBound({0, count - 1}));
    runs = runs && count > 0;
  }
  under(runs, [&] { body(corner); });
}

void Walker::run(Operation *op) {
  for (Value result : op->getResults())
    symbols.erase(result);
  if (++steps <= maxSteps)
    RuleTable::get().apply(*this, op);
  else
    noteUnboundedLoop();
}

/// Each block is walked once, in textual order, so back edges are not followed.
Symbols Walker::run(Region &region, const Symbols &arguments) {
  if (region.empty())
    return {};
  set(region.getArguments(), arguments);
  for (Block &block : region)
    blockGuards.erase(&block);
  blockGuards[&region.front()] = guard;

  std::optional<Symbols> results;
  for (Block &block : region) {
    llvm::SaveAndRestore reached(guard, blockGuards[&block]);
    if (guard.depth() > maxDepth)
      guard = 0;
    for (Operation &op : block)
      run(&op);
    if (!results && !block.empty() && block.hasNoSuccessors())
      results = get(block.back().getOperands());
  }
  return results.value_or(Symbols());
}

void Walker::jump(Block *block, ValueRange arguments, const Term &condition) {
  // Any branch may be the back edge of a loop.
  noteUnboundedLoop();
  if (!blockGuards.contains(block))
    under(condition, [&] { set(block->getArguments(), get(arguments)); });
  Term reached = blockGuards.lookup(block) || (guard && condition);
  blockGuards[block] = reached;
}

Symbols Walker::runAt(Region &region, const Terms &point) {
  Symbols coordinates;
  for (const Term &index : point)
    coordinates.push_back(Symbol::integer(index));
  return run(region, coordinates);
}

Symbols Walker::call(Operation *function, const Symbols &arguments) {
  if (llvm::is_contained(callers, function) || callers.size() > 32) {
    noteUnboundedLoop();
    return {};
  }
  callers.push_back(function);
  Symbols results = run(function->getRegion(0), arguments);
  callers.pop_back();
  return results;
}

void Walker::callDefinition(Operation *op) {
  if (!definitions.contains(op))
    definitions[op] = define(op);
  if (const Definition &definition = definitions[op]; definition.function)
    set(op->getResults(), call(*definition.function, get(definition.inputs)));
}

} // namespace misfold
