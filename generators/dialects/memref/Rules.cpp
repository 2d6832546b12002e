//===- Rules.cpp - The names and weights of the memref rules --------------===//

#include "generators/dialects/memref/Rules.h"

#include "generators/dialects/loops/Rules.h"
#include "generators/engine/Program.h"
#include "generators/engine/Rule.h"

namespace misfold::rules::buffers {

static constexpr Rule table[] = {
#define MISFOLD_RULES "generators/dialects/memref/Rules.def"
#include "generators/engine/ListRules.h"
};

} // namespace misfold::rules::buffers

llvm::ArrayRef<misfold::Rule> misfold::memrefRules() {
  return rules::buffers::table;
}
