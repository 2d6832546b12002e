//===- Learn.h - Learning how a user's ops may be used --------------------===//

#ifndef MISFOLD_GENERATORS_LEARNED_LEARN_H
#define MISFOLD_GENERATORS_LEARNED_LEARN_H

#include "compiler/Compiler.h"
#include "generators/learned/Learned.h"

namespace misfold {

/// The Example::text() of each use of an op in the tests, by the op's name.
using ExamplesByOp = std::map<std::string, std::vector<std::string>>;

/// Generalizes `examples` by asking the verifier of `tool` about changed
/// copies. Tests alone cannot show which sizes must agree, because most tests
/// use the same few sizes for everything.
std::vector<LearnedOp> learnOps(const ExamplesByOp &examples,
                                const Compiler &tool,
                                mlir::MLIRContext &context);

/// Learned::ruleSets for the tests of `passes`. `usersOps` are the ops that
/// learnedRule() can make.
std::vector<std::vector<const Rule *>>
learnRuleSets(ArrayRef<UsersPass> passes, const ExamplesByOp &usersOps,
              mlir::MLIRContext &context);

} // namespace misfold

#endif // MISFOLD_GENERATORS_LEARNED_LEARN_H
