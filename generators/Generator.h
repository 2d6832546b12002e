//===- Generator.h - From choices to a case -------------------------------===//

#ifndef MISFOLD_GENERATORS_GENERATOR_H
#define MISFOLD_GENERATORS_GENERATOR_H

#include "core/Case.h"
#include "generators/Records.h"

namespace misfold {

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

/// A pure function of `choices`. Any bytes give a program that verifies and has
/// no undefined behaviour on its inputs. The steps of its recipe are open.
Generated generate(mlir::MLIRContext &context, ArrayRef<uint8_t> choices,
                   const Omissions &omitted = {});

/// A small program in which `rule` is the only one used.
Case sampleOf(mlir::MLIRContext &context, const Rule &rule, uint64_t seed);

} // namespace misfold

#endif // MISFOLD_GENERATORS_GENERATOR_H
