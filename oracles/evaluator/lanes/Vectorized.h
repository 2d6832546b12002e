//===- Vectorized.h - Compiles a loop for each vector unit ------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_EVALUATOR_LANES_VECTORIZED_H
#define MISFOLD_ORACLES_EVALUATOR_LANES_VECTORIZED_H

namespace misfold {

#ifdef __x86_64__
template <typename Work>
[[gnu::target("arch=x86-64-v4"), gnu::flatten]] auto withAvx512(Work work) {
  return work();
}

template <typename Work>
[[gnu::target("arch=x86-64-v3"), gnu::flatten]] auto withAvx2(Work work) {
  return work();
}
#endif

/// Calls `work`, compiled for the widest vectors that this machine has. What it
/// calls must be inlined to gain from that. All versions give the same results,
/// since the build allows neither contraction nor reassociation.
template <typename Work>
auto vectorized(Work work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("x86-64-v4"))
    return withAvx512(work);
  if (__builtin_cpu_supports("x86-64-v3"))
    return withAvx2(work);
#endif
  return work();
}

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_LANES_VECTORIZED_H
