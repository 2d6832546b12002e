//===- Generator.cpp - From choices to a case -----------------------------===//

#include "generators/Generator.h"

#include "generators/Operands.h"
#include "generators/Rules.h"
#include "generators/recipes/Recipes.h"

namespace misfold {

namespace {
struct Rule {
  llvm::StringLiteral name;
  unsigned weight;
  void (*emit)(Program &);
  /// Whether it only rearranges elements.
  enum Kind : uint8_t { Other, Layout } kind = Other;
};

/// What a record after the header stands for.
enum class RecordKind : uint8_t { Op, Centre, Step, Count };
} // namespace

static constexpr Rule allRules[] = {
    {"extract_slice", 14, rules::extractSlice, Rule::Layout},
    {"insert_slice", 14, rules::insertSlice},
    {"cast", 8, rules::cast, Rule::Layout},
    {"pad", 10, rules::pad},
    {"concat", 7, rules::concat},
    {"expand_shape", 10, rules::expandShape, Rule::Layout},
    {"collapse_shape", 10, rules::collapseShape, Rule::Layout},
    {"transpose", 7, rules::transpose, Rule::Layout},
    {"broadcast", 7, rules::broadcast, Rule::Layout},
    {"pack", 7, rules::pack},
    {"unpack", 7, rules::unpack},
    {"dim", 5, rules::dim},
    {"extract", 6, rules::extract},
    {"insert", 4, rules::insert},
    {"splat", 3, rules::splat},
    {"from_elements", 3, rules::fromElements},
    {"generate", 4, rules::generate},
    {"fill", 6, rules::fill},
    {"copy", 4, rules::copy},
    {"scalar_arithmetic", 8, rules::scalarArithmetic},
    {"tensor_arithmetic", 5, rules::tensorArithmetic},
    {"generic", 22, rules::generic},
    {"map", 4, rules::map},
    {"reduce", 5, rules::reduce},
    {"parallel_reduce", 5, rules::parallelReduce},
    {"matmul", 4, rules::matmul},
    {"batch_matmul", 3, rules::batchMatmul},
    {"softmax", 2, rules::softmax},
    {"gather", 4, rules::gather},
    {"attention", 1, rules::attention},
};

static constexpr Family families[] = {
    {"gather", "gather", 3, 3},
    {"attention", "attention", 1, 1},
    {"canonicalize", "", 1, 6},
};

/// Records past this many are ignored, which bounds the cost of a case.
static constexpr size_t maxRecords = 64;

ArrayRef<Family> allFamilies() { return families; }

std::vector<StringRef> ruleNames() {
  std::vector<StringRef> names;
  for (const Rule &rule : allRules)
    names.push_back(rule.name);
  return names;
}

/// Switches a random subset of the rules on. Ops that a pattern needs side by
/// side meet far more often among few rules than among all.
static SmallVector<unsigned> drawWeights(Choices &header, const Family &family,
                                         const Omissions &omitted) {
  int percent = header.pick({100, 40, 20, 12});
  Random random(header.seed());
  SmallVector<unsigned> weights;
  while (llvm::sum_of(weights) == 0) {
    weights.clear();
    for (const Rule &rule : allRules)
      weights.push_back(!random.chance(percent) ||
                                omitted.contains(std::string_view(rule.name))
                            ? 0
                        : rule.kind == Rule::Layout
                            ? rule.weight * family.layoutFactor
                            : rule.weight);
  }
  return weights;
}

Generated generate(mlir::MLIRContext &context, const Family &family,
                   ArrayRef<uint8_t> choices, const Omissions &omitted) {
  std::vector<Bytes> records = splitRecords(choices);
  records.resize(std::clamp<size_t>(records.size(), 1, maxRecords));

  Choices header(records.front());
  Program program(context,
                  {drawAnyElementType(header),
                   header.pick({0U, 0U, 20U, 20U, 50U}), header.chance(12)});
  SmallVector<unsigned> weights = drawWeights(header, family, omitted);
  Random results(header.seed());
  records.front().resize(header.bytesRead());

  const Rule *centre = llvm::find_if(allRules, [&](const Rule &rule) {
    return rule.name == family.centre &&
           !omitted.contains(std::string_view(rule.name));
  });
  std::vector<RuleUse> uses;
  Recipe recipe;
  for (Bytes &record : llvm::drop_begin(records)) {
    Choices &draw = program.draw = Choices(record);
    auto kind = RecordKind(draw.below(size_t(RecordKind::Count)));
    if (kind == RecordKind::Step) {
      recipe.push_back(drawStep(draw, omitted));
    } else {
      const Rule &rule =
          kind == RecordKind::Centre && centre != std::end(allRules)
              ? *centre
              : allRules[draw.weighted(weights)];
      uses.push_back({rule.name, program.attempt(rule.emit)});
    }
    record.resize(draw.bytesRead());
  }

  // With no choices left, these are the simplest op and the simplest step.
  program.draw = Choices();
  if (llvm::none_of(uses, [](RuleUse use) { return use.isKept; }))
    program.attempt(allRules[0].emit);
  if (recipe.empty())
    recipe.push_back(drawStep(program.draw, omitted));

  Case testCase = std::move(program).finish(results);
  testCase.recipe = std::move(recipe);
  return {std::move(testCase), std::move(uses), std::move(records)};
}

Case sampleOf(mlir::MLIRContext &context, StringRef rule, uint64_t seed) {
  Omissions others;
  for (const Rule &other : allRules)
    if (other.name != rule)
      others.emplace(other.name);
  // The header, and the record that is long enough for any rule.
  std::vector<Bytes> records = splitRecords(randomChoices(seed, 0));
  Bytes longest = std::ranges::max(records, {}, &Bytes::size);
  return generate(context, allFamilies().back(),
                  joinRecords({records.front(), longest}), others)
      .testCase;
}

Bytes randomChoices(uint64_t seed, uint64_t index) {
  Random random(seed, index);
  std::vector<Bytes> records;
  auto add = [&](int64_t count, size_t size, std::optional<RecordKind> kind) {
    for (; count > 0; --count) {
      Bytes &record = records.emplace_back(size);
      std::ranges::generate(record, [&] { return uint8_t(random.next()); });
      if (kind)
        record[0] =
            llvm::divideCeil(256 * size_t(*kind), size_t(RecordKind::Count));
    }
  };
  add(1, 12, std::nullopt);
  add(random.range(0, 3), 200, RecordKind::Op);
  add(1, 400, RecordKind::Centre);
  add(random.range(0, 7), 200, RecordKind::Op);
  add(random.range(1, 4), 4, RecordKind::Step);
  return joinRecords(records);
}

} // namespace misfold
