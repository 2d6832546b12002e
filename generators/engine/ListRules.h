//===- ListRules.h - Turns the rows of a table of rules into Rules --------===//
//
// DeclareRules.h says what a row means. Include this file inside the braces of
// an array of Rule, with MISFOLD_RULES defined as the path of the table.
//
//===----------------------------------------------------------------------===//

#define RULE(name, weight, kind, ...)                                          \
  {name, weight, withOptionalUser<__VA_ARGS__>, Rule::kind},
#define RULE_SEQUENCE(name, weight, kind, ...)                                 \
  {name, weight, inSequence<__VA_ARGS__>, Rule::kind},
#include MISFOLD_RULES
#undef RULE_SEQUENCE
#undef RULE
#undef MISFOLD_RULES
