//===- PlantedPasses.h - A pass that goes wrong on request ----------------===//

#ifndef MISFOLD_TESTS_PLANTEDPASSES_H
#define MISFOLD_TESTS_PLANTEDPASSES_H

namespace misfold {

void registerPlantedPasses();
/// That calls this too.
void registerPlantedAttention();

} // namespace misfold

#endif // MISFOLD_TESTS_PLANTEDPASSES_H
