//===- Mutate.cpp - The table of mutations, and their driver --------------===//

#include "generators/mutate/Mutate.h"

#include "generators/mutate/Mutation.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace misfold {

namespace {
struct Row {
  StringLiteral name;
  unsigned weight;
  bool (*apply)(Mutation &);
};
} // namespace

static constexpr Row rows[] = {
#define MUTATION(name, weight, function) {name, weight, function},
#include "generators/mutate/Mutations.def"
};

/// How many times a record tries its mutation before it gives up on getting IR
/// that verifies. Retrying is cheap next to an evaluation.
static constexpr int maxDraws = 3;

std::vector<StringRef> mutationNames() {
  std::vector<StringRef> names;
  names.reserve(std::size(rows));
  for (const Row &row : rows)
    names.push_back(row.name);
  return names;
}

static const Row &readRow(Choices &record) {
  return rows[record.weighted(
      llvm::map_to_vector(rows, [](const Row &row) { return row.weight; }))];
}

/// Erases dead ops, so that later mutations are not wasted on ops that cannot
/// affect the outputs.
static void eraseDeadOps(ModuleOp module) {
  SmallVector<Operation *> ops = writtenOps(module);
  for (Operation *op : llvm::reverse(ops))
    if (op->getNumResults() > 0 && isOpTriviallyDead(op))
      op->erase();
}

/// Applies the mutation `row` to `current`, and returns whether it was kept. It
/// is discarded if, on the first input set, the result has a flaw or its
/// outputs are not informative.
static bool attempt(const Row &row, Choices &record, Case &current,
                    std::optional<Trial> &trial) {
  for (int i = 0; i < maxDraws; ++i) {
    Mutation mutation(current, trial, record);
    Case &changed = mutation.testCase;
    if (!row.apply(mutation) || failed(verify(*changed.module)))
      continue;
    eraseDeadOps(*changed.module);
    Trial next(changed, changed.inputSets.front(), maxMutantSteps);
    if (next.flaw() || !next.isInformative())
      return false;
    current = std::move(changed);
    trial = std::move(next);
    return true;
  }
  return false;
}

/// Checks the input sets after the first, which the mutations were not tested
/// on. A set that now has a flaw or is a duplicate is replaced by the first set
/// with new float data, and is dropped if that fails too.
static void repairInputSets(Case &testCase) {
  std::vector<Tensors> sets = {testCase.inputSets.front()};
  auto take = [&](const Tensors &inputs) {
    if (llvm::is_contained(sets, inputs) ||
        Trial(testCase, inputs, maxMutantSteps).flaw())
      return false;
    sets.push_back(inputs);
    return true;
  };
  for (size_t set = 1; set < testCase.inputSets.size(); ++set) {
    if (take(testCase.inputSets[set]))
      continue;
    Tensors inputs = sets.front();
    for (auto [i, input] : llvm::enumerate(inputs))
      if (input.type.isFloat())
        input = makeTensor(input.type, input.shape, anyData, flavourOf(set), i);
    take(inputs);
  }
  testCase.inputSets = std::move(sets);
}

Mutant mutate(MLIRContext &context, const Seed &seed,
              MutableArrayRef<Choices> records) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  Mutant mutant{{parseSourceString<ModuleOp>(
                     seed.text, {&context, /*verifyAfterParse=*/false}),
                 seed.entry, seed.inputSets}};
  if (!mutant.testCase.module)
    llvm::reportFatalInternalError("the seed from " + Twine(seed.origin) +
                                   " does not parse");

  std::optional<Trial> trial;
  for (Choices &record : records) {
    const Row &row = readRow(record);
    mutant.uses.emplace_back(row.name,
                             attempt(row, record, mutant.testCase, trial));
  }
  if (llvm::is_contained(llvm::make_second_range(mutant.uses), true))
    repairInputSets(mutant.testCase);
  return mutant;
}

} // namespace misfold
