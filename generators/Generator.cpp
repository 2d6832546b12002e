//===- Generator.cpp - From choices to a case -----------------------------===//

#include "generators/Generator.h"

#include "generators/Operands.h"
#include "generators/recipes/Recipes.h"

namespace misfold {

Generated generate(mlir::MLIRContext &context, ArrayRef<uint8_t> choices,
                   const Omissions &omitted) {
  std::vector<Bytes> records = splitRecords(choices);
  records.resize(std::clamp<size_t>(records.size(), 1, maxRecords));

  Choices header(records.front());
  Program program(context,
                  {drawAnyElementType(header),
                   header.pick({0U, 0U, 20U, 20U, 50U}), header.chance(12)});
  Random results(header.seed());
  records.front().resize(header.bytesRead());

  std::vector<RuleUse> uses;
  Recipe recipe;
  for (Bytes &record : llvm::drop_begin(records)) {
    Choices &draw = program.draw = Choices(record);
    if (readKind(draw) == RecordKind::Step) {
      recipe.push_back(openStep(ArrayRef(record).drop_front(), omitted));
      continue;
    }
    const Rule &rule = readRule(draw, omitted);
    uses.push_back({rule.name, program.attempt(rule.emit)});
    record.resize(draw.bytesRead());
  }

  // With no choices left, these are the simplest op and the simplest step.
  program.draw = Choices();
  if (llvm::none_of(uses, [](RuleUse use) { return use.isKept; }))
    program.attempt(allRules().front().emit);
  if (recipe.empty())
    recipe.push_back(openStep({}, omitted));

  Case testCase = std::move(program).finish(results);
  testCase.recipe = std::move(recipe);
  return {std::move(testCase), std::move(uses), std::move(records)};
}

Case sampleOf(mlir::MLIRContext &context, const Rule &rule, uint64_t seed) {
  Random random(seed);
  Bytes header = randomHeader(random);
  return generate(context, joinRecords({header, randomOpRecord(rule, random)}))
      .testCase;
}

} // namespace misfold
