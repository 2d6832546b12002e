//===- Term.h - Integer expressions over variables ------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_TERM_H
#define MISFOLD_GENERATORS_INPUTS_TERM_H

#include "ir/MLIR.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// An integer of unlimited width. A condition is a term that is 0 or 1.
class Term {
public:
  enum class Kind : uint8_t {
    Constant,
    Variable,
    Add,
    Multiply,
    /// Rounds down. It is 0 unless the divisor is positive.
    Divide,
    Less,
    Equal,
    And,
    Select,
  };

  Term(int64_t constant = 0) : number(constant) {}
  static Term variable(size_t position);
  /// Folds what it can.
  static Term make(Kind kind, std::vector<Term> operands);

  Kind kind() const { return tag; }
  std::optional<int64_t> constant() const {
    return tag == Kind::Constant ? std::optional(number) : std::nullopt;
  }
  size_t position() const { return number; }
  ArrayRef<Term> operands() const {
    return list ? ArrayRef(*list) : ArrayRef<Term>();
  }
  int64_t depth() const { return list ? number : 0; }
  /// The same for all copies of a term that has operands.
  const void *identity() const { return list.get(); }
  bool isSameAs(const Term &other) const {
    return tag == other.tag && number == other.number && list == other.list;
  }

private:
  Kind tag = Kind::Constant;
  /// The constant, the position or the depth.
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
inline Term isBelow(const Term &index, const Term &size) {
  return index >= 0 && index < size;
}
Term product(ArrayRef<Term> factors);

/// What terms come to, given a value for each variable.
class Valuation {
public:
  explicit Valuation(Indices values) : values(values) {}

  /// Nothing if it overflows.
  std::optional<int64_t> of(const Term &term);
  bool holds(ArrayRef<Term> conditions);

private:
  Indices values;
  llvm::DenseMap<const void *, std::optional<int64_t>> known;
};

/// The positions of the variables in `terms`, some of them repeated.
SmallVector<size_t> variablesIn(ArrayRef<Term> terms);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_TERM_H
