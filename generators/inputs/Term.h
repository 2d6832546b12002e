//===- Term.h - Integer expressions over variables ------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_TERM_H
#define MISFOLD_GENERATORS_INPUTS_TERM_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// A symbolic expression over mathematical integers, which do not wrap. A
/// condition is a term whose value is 0 or 1.
class Term {
public:
  enum class Kind : uint8_t {
    Constant,
    Variable,
    Add,
    Multiply,
    /// Floor division. The result is 0 unless the divisor is positive.
    Divide,
    Less,
    Equal,
    And,
    Select,
  };

  Term(int64_t constant = 0) : number(constant) {}
  static Term variable(size_t position);
  /// Builds a term, and folds it if all operands are constants.
  static Term make(Kind kind, std::vector<Term> operands);

  Kind kind() const { return tag; }
  std::optional<int64_t> constant() const {
    return tag == Kind::Constant ? std::optional(number) : std::nullopt;
  }
  /// For a variable, its index in Problem::variables.
  size_t position() const { return number; }
  ArrayRef<Term> operands() const {
    return list ? ArrayRef(*list) : ArrayRef<Term>();
  }
  int64_t depth() const { return list ? number : 0; }
  /// A key for caches, shared by all copies of a term. Null for a constant or a
  /// variable.
  const void *identity() const { return list.get(); }
  bool isSameAs(const Term &other) const {
    return tag == other.tag && number == other.number && list == other.list;
  }

private:
  Kind tag = Kind::Constant;
  /// The value of a constant, the position of a variable, or the depth of any
  /// other term.
  int64_t number;
  std::shared_ptr<const std::vector<Term>> list;
};

using Terms = std::vector<Term>;

Term operator+(const Term &a, const Term &b);
Term operator*(const Term &a, const Term &b);
Term operator<(const Term &a, const Term &b);
Term operator==(const Term &a, const Term &b);
Term operator&&(const Term &a, const Term &b);
Term floorDiv(const Term &a, const Term &b);
Term ifElse(const Term &condition, const Term &a, const Term &b);

inline Term operator!(const Term &a) { return a == 0; }
inline Term operator-(const Term &a) { return a * -1; }
inline Term operator-(const Term &a, const Term &b) { return a + -b; }
inline Term operator>(const Term &a, const Term &b) { return b < a; }
inline Term operator<=(const Term &a, const Term &b) { return !(b < a); }
inline Term operator>=(const Term &a, const Term &b) { return !(a < b); }
inline Term operator!=(const Term &a, const Term &b) { return !(a == b); }
inline Term operator||(const Term &a, const Term &b) { return !(!a && !b); }
inline Term ceilDiv(const Term &a, const Term &b) {
  return floorDiv(a + b - 1, b);
}
inline Term modulo(const Term &a, const Term &b) {
  return a - floorDiv(a, b) * b;
}
inline Term lesser(const Term &a, const Term &b) { return ifElse(a < b, a, b); }
inline Term greater(const Term &a, const Term &b) {
  return ifElse(a < b, b, a);
}
inline Term isInBounds(const Term &index, const Term &size) {
  return index >= 0 && index < size;
}
Term product(ArrayRef<Term> factors);

/// Evaluates terms, given a value for each variable.
class Valuation {
public:
  explicit Valuation(Indices values) : values(values) {}

  /// The value of `term`; nothing if it overflows int64_t.
  std::optional<int64_t> of(const Term &term);
  bool holds(ArrayRef<Term> conditions);

private:
  Indices values;
  llvm::DenseMap<const void *, std::optional<int64_t>> known;
};

/// The positions of the variables in `terms`, possibly with duplicates.
SmallVector<size_t> variablesIn(ArrayRef<Term> terms);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_TERM_H
