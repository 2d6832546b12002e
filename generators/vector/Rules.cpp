//===- Rules.cpp - The table of the vector rules --------------------------===//

#include "generators/Rule.h"

namespace misfold {

ArrayRef<Rule> vectorRules() { return {}; }

} // namespace misfold
