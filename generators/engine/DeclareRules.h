//===- DeclareRules.h - Declares the functions of a table of rules --------===//
//
// A folder of rules has one table, Rules.def, with two kinds of row:
//
//   RULE(name, weight, kind, function, users...)
//     A Rule that calls `void function(Program &)`, which the row declares.
//     With `users`, it sometimes calls one of those next; see
//     withOptionalUser().
//
//   RULE_SEQUENCE(name, weight, kind, functions...)
//     A Rule that calls functions of other rows in order, to build a sequence
//     of ops that a pattern matches.
//
// Include this file inside the rules' namespace, with MISFOLD_RULES defined as
// the path of the table. It has no include guard.
//
//===----------------------------------------------------------------------===//

#define RULE(name, weight, kind, function, ...) void function(Program &p);
#define RULE_SEQUENCE(...)
#include MISFOLD_RULES
#undef RULE_SEQUENCE
#undef RULE
#undef MISFOLD_RULES
