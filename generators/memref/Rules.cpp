//===- Rules.cpp - The table of the memref rules --------------------------===//

#include "generators/Rule.h"

namespace misfold {

ArrayRef<Rule> memrefRules() { return {}; }

} // namespace misfold
