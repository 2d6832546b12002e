//===- Rules.cpp - The names and weights of the vector rules --------------===//

#include "generators/dialects/vector/Rules.h"

#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold::vectors {

static constexpr Rule table[] = {
#define MISFOLD_RULES "generators/dialects/vector/Rules.def"
#include "generators/engine/ListRules.h"
};

} // namespace misfold::vectors

llvm::ArrayRef<misfold::Rule> misfold::vectorRules() { return vectors::table; }
