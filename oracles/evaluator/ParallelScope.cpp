//===- ParallelScope.cpp - Tasks that may run at once ---------------------===//

#include "oracles/evaluator/ParallelScope.h"

namespace misfold {

ParallelScope::ParallelScope(Machine &machine)
    : machine(machine), birth(machine.now()) {
  machine.parallelScopes.push_back(this);
}

ParallelScope::~ParallelScope() { machine.parallelScopes.pop_back(); }

bool ParallelScope::races(const Buffer &buffer, const Element *element,
                          Effect effect) {
  if (buffer.birth > birth)
    return false;
  Tasks &tasks = history[element];
  auto isOther = [&](int64_t task) {
    return task != nobody && task != current;
  };
  if (effect == Effect::ChangingStore) {
    int64_t storer = std::exchange(tasks.storer, current);
    return isOther(storer) || isOther(tasks.loader);
  }
  tasks.loader = isOther(tasks.loader) ? several : current;
  // Each of those that have stored the same value may load it.
  if (effect == Effect::SameStore && isOther(tasks.storer))
    tasks.storer = several;
  return tasks.storer != several && isOther(tasks.storer);
}

} // namespace misfold
