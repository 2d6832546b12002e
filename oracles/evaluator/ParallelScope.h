//===- ParallelScope.h - Tasks that may run at once -----------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_PARALLELSCOPE_H
#define MISFOLD_ORACLES_EVALUATOR_PARALLELSCOPE_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// While it lives, the machine runs tasks that nothing orders, one at a time:
/// the iterations of a parallel loop, or the blocks or threads of a launch. A
/// store that changes an element races with any other task's access to it,
/// and an atomic update with any but another update.
///
/// A store of the value that is there already counts as a load. MLIR has every
/// thread store the result of a reduction.
class ParallelScope {
public:
  explicit ParallelScope(Machine &machine);
  ParallelScope(const ParallelScope &) = delete;
  ~ParallelScope();

  void switchTo(int64_t task) { current = task; }
  /// All that has been done comes before all that follows.
  void synchronize() { history.clear(); }

  /// Notes an access to an element of `buffer`, and says whether it races.
  bool races(const Buffer &buffer, const Element *element, Effect effect);
  /// Notes the `kind` of the update that races() has just been shown, and says
  /// whether several tasks have now updated the element in different ways.
  bool mixesUpdates(const Element *element, StringRef kind);

private:
  static constexpr int64_t nobody = -1, several = -2;
  struct Tasks {
    int64_t loader = nobody, updater = nobody;
    /// The one that changed it, and those that have stored the same since.
    llvm::SmallDenseSet<int64_t, 2> storers;
    StringRef updateKind;
    bool hasMixedUpdates = false;
  };

  Machine &machine;
  /// A younger buffer belongs to one task.
  int64_t birth;
  int64_t current = 0;
  llvm::DenseMap<const Element *, Tasks> history;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_PARALLELSCOPE_H
