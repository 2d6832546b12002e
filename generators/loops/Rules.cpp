//===- Rules.cpp - The table of the loop rules ----------------------------===//

#include "generators/Rule.h"

namespace misfold {

ArrayRef<Rule> loopRules() { return {}; }

} // namespace misfold
