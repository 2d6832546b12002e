//===- Solver.cpp - Solve conditions on Terms with Z3 ---------------------===//

#include "generators/inputs/Solver.h"

#include <map>
#include <z3++.h>

namespace misfold {

/// The budget of one query, in Z3's `rlimit` units: a base, plus an amount for
/// each condition.
static constexpr size_t baseEffort = 100'000, effortEach = 200;
/// The budget of all queries together: the conditions given to Z3, and the
/// queries that it answers with "unknown".
static constexpr size_t maxConditions = 100'000;
static constexpr int maxUnknown = 40;

namespace {
/// Translates Terms to Z3 expressions. Fixed variables become constants, which
/// makes most products linear.
struct Query {
  z3::solver &solver;
  ArrayRef<Variable> variables;
  const Shape &values;
  const std::vector<bool> &isFixed;
  std::map<size_t, z3::expr> open;
  /// The translated terms, which `positions` indexes. If the map owned them,
  /// they would be freed in an order that depends on addresses, and Z3's later
  /// answers depend on that order.
  std::vector<z3::expr> made;
  llvm::DenseMap<const void *, size_t> positions{};

  z3::expr number(int64_t value) { return solver.ctx().int_val(value); }

  z3::expr integer(const Term &term) {
    z3::expr x = translate(term);
    return x.is_bool() ? z3::ite(x, number(1), number(0)) : x;
  }

  z3::expr condition(const Term &term) {
    z3::expr x = translate(term);
    return x.is_bool() ? x : x != 0;
  }

  z3::expr variable(size_t i) {
    if (isFixed[i])
      return number(values[i]);
    if (!open.contains(i)) {
      z3::expr x = solver.ctx().int_const(("v" + std::to_string(i)).c_str());
      solver.add(x >= number(variables[i].least));
      solver.add(x <= number(variables[i].most));
      open.emplace(i, x);
    }
    return open.at(i);
  }

  /// Floor division. A variable divisor is expressed as bounds on a product
  /// with a fresh quotient, which Z3 solves more easily.
  z3::expr divide(const z3::expr &a, const z3::expr &b) {
    if (b.simplify().is_numeral())
      return z3::ite(b > 0, a / b, number(0));
    z3::expr quotient =
        solver.ctx().int_const(("q" + std::to_string(made.size())).c_str());
    z3::expr whole = quotient * b;
    solver.add(z3::implies(b > 0, whole <= a));
    solver.add(z3::implies(b > 0, a < whole + b));
    solver.add(z3::implies(b <= 0, quotient == 0));
    return quotient;
  }

  z3::expr combine(Term::Kind kind, ArrayRef<Term> x) {
    bool isLogic = kind == Term::Kind::And;
    z3::expr a =
        isLogic || kind == Term::Kind::Select ? condition(x[0]) : integer(x[0]);
    z3::expr b = isLogic ? condition(x[1]) : integer(x[1]);
    switch (kind) {
    case Term::Kind::Add:
      return a + b;
    case Term::Kind::Multiply:
      return a * b;
    case Term::Kind::Divide:
      return divide(a, b);
    case Term::Kind::Less:
      return a < b;
    case Term::Kind::Equal:
      return a == b;
    case Term::Kind::And:
      return a && b;
    default:
      return z3::ite(a, b, integer(x[2]));
    }
  }

  z3::expr translate(const Term &term) {
    if (term.constant())
      return number(*term.constant());
    if (term.kind() == Term::Kind::Variable)
      return variable(term.position());
    if (!positions.contains(term.identity())) {
      made.push_back(combine(term.kind(), term.operands()));
      positions[term.identity()] = made.size() - 1;
    }
    return made[positions[term.identity()]];
  }
};
} // namespace

struct Solver::Engine {
  z3::context context;
  z3::solver solver{context, z3::solver::simple()};

  Engine() {
    context.set_enable_exceptions(false);
    solver.set("ctrl_c", false);
    // Z3's nonlinear real solver largely ignores `rlimit`, so turn it off.
    solver.set("arith.nl.nra", false);
  }
};

Solver::Solver(ArrayRef<Variable> variables) : variables(variables) {}
Solver::~Solver() = default;

bool Solver::isOutOfBudget() const {
  return numConditions > maxConditions || numUnknown > maxUnknown;
}

bool Solver::solve(ArrayRef<Term> conditions, Shape &values,
                   const std::vector<bool> &isFixed) {
  if (Valuation(values).holds(conditions))
    return true;
  numConditions += conditions.size();
  if (isOutOfBudget())
    return false;
  if (!engine)
    engine = std::make_unique<Engine>();
  z3::solver &solver = engine->solver;

  solver.set("rlimit", unsigned(baseEffort + effortEach * conditions.size()));
  solver.push();
  Query query{solver, variables, values, isFixed};
  for (const Term &condition : conditions)
    solver.add(query.condition(condition));
  z3::check_result result = solver.check();
  numUnknown += result == z3::unknown;
  if (result == z3::sat) {
    z3::model model = solver.get_model();
    for (const auto &[i, x] : query.open)
      values[i] = model.eval(x, /*model_completion=*/true).get_numeral_int64();
  }
  solver.pop();
  return result == z3::sat;
}

} // namespace misfold
