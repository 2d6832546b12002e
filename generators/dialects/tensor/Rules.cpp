//===- Rules.cpp - The names and weights of the tensor rules --------------===//

#include "generators/dialects/tensor/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold::rules {

static constexpr Rule table[] = {
#define MISFOLD_RULES "generators/dialects/tensor/Rules.def"
#include "generators/engine/ListRules.h"
};

} // namespace misfold::rules

llvm::ArrayRef<misfold::Rule> misfold::tensorRules() { return rules::table; }
