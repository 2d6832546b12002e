//===- Learned.h - What a user's tests say about their compiler -----------===//

#ifndef MISFOLD_GENERATORS_LEARNED_LEARNED_H
#define MISFOLD_GENERATORS_LEARNED_LEARNED_H

#include "ir/case/Recipe.h"

#include <map>
#include <set>

namespace misfold {

struct Rule;

/// How one of the Example::numbers() of an op may vary.
struct NumberRule {
  enum Kind : uint8_t {
    /// It keeps the value that it has in the example.
    Fixed,
    /// It may have any value, which it shares with number `a`.
    Free,
    /// It is computed from the numbers `a` and `b`. Window is a - b + 1.
    Sum,
    Product,
    Difference,
    Window,
  } kind = Fixed;
  unsigned a = 0, b = 0;

  bool isDerived() const { return kind > Free; }
  int64_t derive(ArrayRef<int64_t> numbers) const;
};

/// One way to use an op: an example, and the ways in which the verifier lets it
/// vary.
struct OpForm {
  /// The example, as outline() makes it. All of its sizes are static.
  std::string text;
  /// The kindOf() each operand's type, and of each result's.
  std::vector<std::string> operandKinds, resultKinds;
  std::vector<NumberRule> numbers;
  /// Types that may replace the Example::mainElement().
  std::vector<std::string> elementTypes;
  /// The op is also valid if all sizes are dynamic.
  bool allowsDynamicSizes = false;
};

struct LearnedOp {
  std::string name;
  /// The ops that share a test with this one, itself included.
  std::set<std::string, std::less<>> neighbours;
  std::vector<OpForm> forms;
  /// The values of each attribute in the tests, as text. An empty text stands
  /// for a test without the attribute.
  std::map<std::string, std::vector<std::string>> attributeValues;
};

/// One of the user's passes.
struct UsersPass {
  Step step;
  /// The ops of the tests that run the pass. Empty if there are no such tests.
  std::set<std::string, std::less<>> ops;
  /// Multiplies the chances of the pass, and of programs like its tests.
  size_t weight = 1;
};

struct Learned {
  /// In the order of their names.
  std::vector<LearnedOp> ops;
  std::vector<UsersPass> passes;
  /// For each of the user's passes, the generator rules that make the ops of
  /// its tests. A program from one such set is likely to give that pass some
  /// work.
  std::vector<std::vector<const Rule *>> ruleSets;
};

inline const Learned &nothingLearned() {
  static const Learned nothing;
  return nothing;
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_LEARNED_LEARNED_H
