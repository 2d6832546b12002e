//===- ChoiceShrinker.cpp - Shrinks a case by editing its choices ---------===//

#include "campaign/triage/ChoiceShrinker.h"

namespace misfold {

namespace {
class ChoiceSearch {
public:
  ChoiceSearch(mlir::MLIRContext &context, const Plan &plan,
               const CaseSpec &spec, const ShrinkCallbacks &goal)
      : best(plan.generate(context, spec)), context(context), plan(plan),
        spec(spec), goal(goal) {}

  void dropRecords() {
    for (size_t i = best.records.size(); --i > 0;) {
      std::vector<Bytes> records = best.records;
      records.erase(records.begin() + i);
      attempt(records);
    }
  }

  /// Tries to zero each run of `length` bytes. If a single byte cannot be
  /// zeroed, tries to halve it.
  void lowerBytes(size_t length) {
    for (size_t i = 0; i < best.records.size(); ++i)
      for (size_t at = 0; at < best.records[i].size(); at += length)
        if (!lower(i, at, length, 0) && length == 1)
          for (int round = 0; round < 2; ++round)
            if (at >= best.records[i].size() ||
                !lower(i, at, 1, best.records[i][at] / 2))
              break;
  }

  Generated best;

private:
  bool lower(size_t record, size_t at, size_t length, uint8_t value) {
    std::vector<Bytes> records = best.records;
    llvm::fill(llvm::MutableArrayRef(records[record])
                   .drop_front(at)
                   .take_front(length),
               value);
    return records != best.records && attempt(records);
  }

  bool attempt(ArrayRef<Bytes> records) {
    if (goal.shouldStop())
      return false;
    spec.choices = joinRecords(records);
    Generated candidate = plan.generate(context, spec);
    const Case &next = candidate.testCase, &now = best.testCase;
    // Many byte values give the same case, which then need not be run again.
    bool isSame = next.inputSets == now.inputSets &&
                  next.recipe == now.recipe &&
                  printProgram(*next.module) == printProgram(*now.module);
    if (!isSame && (Size::of(next) > Size::of(now) || !goal.stillFails(next)))
      return false;
    best = std::move(candidate);
    return true;
  }

  mlir::MLIRContext &context;
  const Plan &plan;
  CaseSpec spec;
  const ShrinkCallbacks &goal;
};
} // namespace

Case shrinkChoices(mlir::MLIRContext &context, const Plan &plan,
                   const CaseSpec &spec, const ShrinkCallbacks &goal) {
  ChoiceSearch search(context, plan, spec, goal);
  search.dropRecords();
  for (size_t length : {8, 1}) {
    search.lowerBytes(length);
    search.dropRecords();
  }
  return std::move(search.best.testCase);
}

} // namespace misfold
