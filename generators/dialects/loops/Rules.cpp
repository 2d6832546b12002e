//===- Rules.cpp - The names and weights of the scf and affine rules ------===//

#include "generators/dialects/loops/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold::rules {

static constexpr Rule table[] = {
#define MISFOLD_RULES "generators/dialects/loops/Rules.def"
#include "generators/engine/ListRules.h"
};

} // namespace misfold::rules

llvm::ArrayRef<misfold::Rule> misfold::loopRules() { return rules::table; }
