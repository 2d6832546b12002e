//===- Rules.cpp - The table of the tosa rules ----------------------------===//

#include "generators/Rule.h"

namespace misfold {

ArrayRef<Rule> tosaRules() { return {}; }

} // namespace misfold
