//===- Generator.h - From choices to a case -------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_GENERATOR_H
#define MISFOLD_GENERATORS_ENGINE_GENERATOR_H

#include "generators/engine/Records.h"
#include "generators/mutate/Mutate.h"
#include "ir/case/Case.h"

namespace misfold {

/// The programs that choices may ask for a mutant of.
class SeedPool {
public:
  SeedPool() = default;
  explicit SeedPool(std::vector<Seed> programs);
  bool empty() const { return seeds.empty(); }
  /// A seed goes by a hash of its text, whatever else is in the pool.
  uint32_t anyId(Random &random) const;
  /// The seed with `id`, or else the next one.
  const Seed &find(uint32_t id) const;

private:
  std::map<uint32_t, Seed> seeds;
  std::vector<uint32_t> ids;
};

/// One application of a rule, or of a mutation.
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
/// With a `project`, the program has that one's ops, or only those.
Generated generate(mlir::MLIRContext &context, ArrayRef<uint8_t> choices,
                   const Omissions &omitted = {}, const SeedPool &seeds = {},
                   std::optional<Project> project = {});

/// A small program in which `rule` is the only one used.
Case sampleOf(mlir::MLIRContext &context, const Rule &rule, uint64_t seed);

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_GENERATOR_H
