//===- Term.cpp - Integer expressions over variables ----------------------===//

#include "generators/inputs/Term.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace misfold {

using Kind = Term::Kind;

static std::optional<int64_t> compute(Kind kind, Indices x) {
  switch (kind) {
  case Kind::Add:
    return llvm::checkedAdd(x[0], x[1]);
  case Kind::Multiply:
    return llvm::checkedMul(x[0], x[1]);
  case Kind::Divide:
    return x[1] > 0 ? llvm::divideFloorSigned(x[0], x[1]) : 0;
  case Kind::Less:
    return x[0] < x[1];
  case Kind::Equal:
    return x[0] == x[1];
  case Kind::And:
    return x[0] && x[1];
  case Kind::Select:
    return x[0] ? x[1] : x[2];
  default:
    llvm_unreachable("a leaf has no operands");
  }
}

Term Term::variable(size_t position) {
  Term term = int64_t(position);
  term.tag = Kind::Variable;
  return term;
}

Term Term::make(Kind kind, Terms operands) {
  Term term;
  SmallVector<int64_t, 3> constants;
  for (const Term &operand : operands) {
    term.number = std::max(term.number, operand.depth() + 1);
    if (operand.constant())
      constants.push_back(operand.number);
  }
  if (constants.size() == operands.size())
    if (std::optional<int64_t> folded = compute(kind, constants))
      return *folded;
  term.tag = kind;
  term.list = std::make_shared<const Terms>(std::move(operands));
  return term;
}

Term operator+(const Term &a, const Term &b) {
  if (a.isSameAs(0) || b.isSameAs(0))
    return a.isSameAs(0) ? b : a;
  // Fold (x + c1) + c2, so that a chain of increments stays shallow.
  if (b.constant() && a.kind() == Kind::Add)
    if (Term sum = Term::make(Kind::Add, {a.operands()[1], b}); sum.constant())
      return a.operands()[0] + sum;
  return Term::make(Kind::Add, {a, b});
}

Term operator*(const Term &a, const Term &b) {
  if (a.isSameAs(0) || b.isSameAs(1))
    return a;
  if (b.isSameAs(0) || a.isSameAs(1))
    return b;
  return Term::make(Kind::Multiply, {a, b});
}

Term operator<(const Term &a, const Term &b) {
  return a.isSameAs(b) ? 0 : Term::make(Kind::Less, {a, b});
}

Term operator==(const Term &a, const Term &b) {
  return a.isSameAs(b) ? 1 : Term::make(Kind::Equal, {a, b});
}

Term operator&&(const Term &a, const Term &b) {
  if (a.constant())
    return a.isSameAs(0) ? a : b;
  if (b.constant())
    return b.isSameAs(0) ? b : a;
  return Term::make(Kind::And, {a, b});
}

Term floorDiv(const Term &a, const Term &b) {
  return b.isSameAs(1) ? a : Term::make(Kind::Divide, {a, b});
}

Term ifElse(const Term &condition, const Term &a, const Term &b) {
  if (condition.constant() || a.isSameAs(b))
    return condition.isSameAs(0) ? b : a;
  return Term::make(Kind::Select, {condition, a, b});
}

Term product(ArrayRef<Term> factors) {
  Term result = 1;
  for (const Term &factor : factors)
    result = result * factor;
  return result;
}

std::optional<int64_t> Valuation::of(const Term &term) {
  if (term.kind() == Kind::Variable)
    return values[term.position()];
  if (term.constant())
    return term.constant();
  if (auto found = known.find(term.identity()); found != known.end())
    return found->second;

  SmallVector<int64_t, 3> operands;
  for (const Term &operand : term.operands()) {
    std::optional<int64_t> value = of(operand);
    if (!value)
      return known[term.identity()] = std::nullopt;
    operands.push_back(*value);
  }
  return known[term.identity()] = compute(term.kind(), operands);
}

bool Valuation::holds(ArrayRef<Term> conditions) {
  return llvm::all_of(conditions, [&](const Term &condition) {
    return of(condition).value_or(0) != 0;
  });
}

SmallVector<size_t> variablesIn(ArrayRef<Term> terms) {
  SmallVector<size_t> positions;
  llvm::SmallPtrSet<const void *, 16> seen;
  SmallVector<ArrayRef<Term>> lists = {terms};
  while (!lists.empty()) {
    for (const Term &term : lists.pop_back_val()) {
      if (term.kind() == Kind::Variable)
        positions.push_back(term.position());
      else if (seen.insert(term.identity()).second)
        lists.push_back(term.operands());
    }
  }
  return positions;
}

} // namespace misfold
