//===- Rules.cpp - The names and weights of the tosa rules ----------------===//

#include "generators/dialects/tosa/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold::tosa_rules {

static constexpr Rule table[] = {
#define MISFOLD_RULES "generators/dialects/tosa/Rules.def"
#include "generators/engine/ListRules.h"
};

} // namespace misfold::tosa_rules

llvm::ArrayRef<misfold::Rule> misfold::tosaRules() { return tosa_rules::table; }
