//===- Generator.h - From choices to a case -------------------------------===//

#ifndef MISFOLD_GENERATORS_GENERATOR_H
#define MISFOLD_GENERATORS_GENERATOR_H

#include "core/Case.h"
#include "generators/Choices.h"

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
};

ArrayRef<Family> allFamilies();
std::vector<StringRef> ruleNames();

/// One application of a rule.
struct RuleUse {
  StringRef rule;
  /// False if its ops were taken back.
  bool isKept;
};

struct Generated {
  Case testCase;
  std::vector<RuleUse> ruleUses;
  /// The records of the choices, each cut to the bytes that were read.
  std::vector<Bytes> records;
};

/// Rules and recipe steps, by name, that the compiler under test cannot take.
using Omissions = std::set<std::string, std::less<>>;

/// A pure function of `choices`. Any bytes give a program that verifies and has
/// no undefined behaviour on its inputs.
Generated generate(mlir::MLIRContext &context, const Family &family,
                   ArrayRef<uint8_t> choices, const Omissions &omitted = {});

/// A small program in which `rule` is the only one used.
Case sampleOf(mlir::MLIRContext &context, StringRef rule, uint64_t seed);

/// The choices of case `index` in the run with `seed`.
Bytes randomChoices(uint64_t seed, uint64_t index);

} // namespace misfold

#endif // MISFOLD_GENERATORS_GENERATOR_H
