//===- Records.h - What the records of a case stand for -------------------===//
//
// The first record is the header. Each later one starts with a byte for its
// kind. An op's record goes on with two bytes that name its rule, so that it
// means the same in any program, and after rules have been added.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_RECORDS_H
#define MISFOLD_GENERATORS_ENGINE_RECORDS_H

#include "generators/engine/Choices.h"
#include "generators/engine/Rule.h"

#include <set>

namespace misfold {

/// A kind of program. All families draw on the same rules, and mix.
struct Family {
  llvm::StringLiteral name;
  /// The rule that each of its programs is built around, if any.
  llvm::StringLiteral centre;
  /// How much more often than usual it slices, transposes and reshapes.
  unsigned layoutFactor;
  /// Its share of the cases in a run of several families.
  unsigned share;
  /// Those of a project's rules that may stand for `centre`.
  Rule::Kind kind = Rule::Other;

  bool has(ArrayRef<uint8_t> choices) const;
};
ArrayRef<Family> allFamilies();

/// Those of all tables.
ArrayRef<Rule> allRules();
/// Those that `project` adds to them.
ArrayRef<Rule> rulesOf(std::optional<Project> project);
/// Whether its programs have only those.
inline bool standsAlone(std::optional<Project> project) {
  return project == Project::Torch || project == Project::Triton;
}
/// Those of allRules() that are in one table with `rule`.
ArrayRef<Rule> tableOf(const Rule &rule);

/// Rules and recipe steps, by name, that the compiler under test cannot take.
using Omissions = std::set<std::string, std::less<>>;

enum class RecordKind : uint8_t {
  /// Adds ops; or in a case that has a seed, mutates it.
  Op,
  Step,
  /// Names the program to mutate.
  Seed,
  Count,
};

/// The bytes at the start of a record that say which rule it is for.
inline constexpr size_t opNameLength = 3, stepNameLength = 3;

/// Records past this many are ignored, which bounds the cost of a case.
inline constexpr size_t maxRecords = 48;

RecordKind readKind(Choices &record);
/// The rule that the next bytes name; or else one that they stand for.
const Rule &readRule(Choices &record, const Omissions &omitted,
                     std::optional<Project> project = {});

uint32_t readSeedId(Choices &record);

Bytes randomHeader(Random &random);
/// Keeps the types and sizes that `header` leans to, and changes the inputs.
Bytes withNewInputs(Bytes header, Random &random);
Bytes randomOpRecord(const Rule &rule, Random &random);
Bytes randomStepRecord(Random &random);

/// The choices of a new case.
Bytes randomChoices(const Family &family, Random random,
                    std::optional<Project> project = {});
/// Those of a mutant of a seed.
Bytes randomMutant(uint32_t seedId, Random random);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_RECORDS_H
