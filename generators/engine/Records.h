//===- Records.h - The format of a string of choices ----------------------===//
//
// The choices of a case are a list of records. The first is the header, which
// sets the style of the program. Each later record starts with a byte for its
// RecordKind. An op's record goes on with two bytes of a hash of its rule's
// name, so that it means the same in any program, and after rules have been
// added.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_RECORDS_H
#define MISFOLD_GENERATORS_ENGINE_RECORDS_H

#include "generators/engine/Choices.h"
#include "generators/engine/Rule.h"

#include <set>

namespace misfold {

/// A kind of program, as `--family` names it. All families use the same rules,
/// and differ in how often they draw each.
struct Family {
  llvm::StringLiteral name;
  /// The name of the rule that each of the family's programs is built around;
  /// empty if there is none.
  llvm::StringLiteral centre;
  /// How much more often than usual the family slices, transposes and reshapes.
  unsigned layoutFactor;
  /// The family's share of the cases in a run of several families.
  unsigned share;
  /// On a project's target, a rule of this kind may take the place of `centre`.
  Rule::Kind kind = Rule::Other;
  /// The rule for this workload as a real model has it, and the percentage of
  /// the family's programs that are only that rule, with a schedule.
  llvm::StringLiteral model = "";
  int modelPercent = 0;
  /// The rule for this workload with the types and sizes of tensor cores.
  llvm::StringLiteral onTensorCores = "";

  bool isBuiltAround(StringRef rule) const {
    return !centre.empty() &&
           (rule == centre || rule == model || rule == onTensorCores);
  }

  /// Whether `choices` give a program of this family.
  bool has(ArrayRef<uint8_t> choices) const;
};
ArrayRef<Family> allFamilies();

/// The rules for MLIR's own dialects, from all tables.
ArrayRef<Rule> allRules();
/// The part of allRules() that is in the same table as `rule`.
ArrayRef<Rule> tableOf(const Rule &rule);

/// The names of rules and recipe steps that are not to be drawn, because the
/// compiler under test cannot take them.
using Omissions = std::set<std::string, std::less<>>;

enum class RecordKind : uint8_t {
  /// Applies a rule; or in a case that has a Seed record, a mutation.
  Op,
  /// Adds a step to the recipe.
  Step,
  /// Names a program of the corpus, to mutate in place of building a new one.
  Seed,
  Count,
};

/// The number of bytes at the start of a record that give its kind, and name
/// its rule or step.
inline constexpr size_t opNameLength = 3, stepNameLength = 3;

/// Records past this many are ignored, which bounds the cost of a case.
inline constexpr size_t maxRecords = 48;

RecordKind readKind(Choices &record);
/// The rule whose hash the next two bytes are. If no rule has that hash, the
/// bytes are scaled to an index, so that any bytes name some rule.
const Rule &readRule(Choices &record, const Omissions &omitted,
                     const ProjectRules *project = nullptr);

/// Whether the next two bytes name learnedRule(), which readRule() never gives.
bool namesLearnedRule(Choices record);

uint32_t readSeedId(Choices &record);

Bytes randomHeader(Random &random);
/// `header` with the same style of program, but other input data.
Bytes withNewInputs(Bytes header, Random &random);
Bytes randomOpRecord(const Rule &rule, Random &random);
Bytes randomStepRecord(Random &random);
/// Changes the seed in a step's `record`, so that the open step becomes the
/// step `name` on any IR that this step applies to. If no table has such a
/// step, as for a user's pass, the record is unchanged.
Bytes withStepName(Bytes record, StringRef name, Random &random);

/// The choices for a new program with a recipe.
Bytes randomChoices(const Family &family, Random random,
                    const ProjectRules *project = nullptr);
/// The choices for a new program with a GPU schedule.
Bytes randomKernelChoices(const Family &family, Random random);
/// The choices for a new program on sparse tensors, with a recipe.
Bytes randomSparseChoices(Random random);
/// The choices for a program that is mainly made by `rules`, with a recipe.
Bytes randomChoicesFrom(ArrayRef<const Rule *> rules, const Family &family,
                        Random random);

/// The choices for a mutant of the corpus program `seedId`, with a recipe.
Bytes randomMutant(uint32_t seedId, Random random);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_RECORDS_H
