//===- Rules.cpp - The names and weights of the scf and affine rules ------===//

#include "generators/dialects/loops/Rules.h"

#include "generators/engine/Rule.h"

namespace misfold {

static constexpr Rule table[] = {
    {"scf_for", 24, rules::scfFor},
    {"scf_while", 9, rules::scfWhile},
    {"affine_for", 9, rules::affineFor},
    {"resizing_for", 2, rules::resizingFor},
    {"branches", 10, rules::branches},
    {"parallel_reductions", 5, rules::parallelReductions},
    {"forall_tiles", 7, rules::forallTiles},
    {"affine_index", 8, rules::affineIndex},
    {"delinearize_index", 5, rules::delinearizeIndex},
    {"linearize_index", 5, rules::linearizeIndex},
    {"affine_buffer_loops", 20, rules::affineBufferLoops},
    {"scf_buffer_loops", 12, rules::scfBufferLoops},
};

ArrayRef<Rule> loopRules() { return table; }

} // namespace misfold
