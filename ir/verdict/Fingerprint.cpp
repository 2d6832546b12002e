//===- Fingerprint.cpp - Telling cheaply whether IR has changed -----------===//

#include "ir/verdict/Fingerprint.h"

using namespace mlir;

namespace misfold {

static void mix(uint64_t &hash, const void *pointer) {
  hash = std::rotl(
      (hash ^ std::bit_cast<uint64_t>(pointer)) * 0x9e3779b97f4a7c15, 29);
}

static void mixIn(uint64_t &hash, Operation &op) {
  mix(hash, &op);
  mix(hash, op.getName().getAsOpaquePointer());
  mix(hash, op.getRawDictionaryAttrs().getAsOpaquePointer());
  if (op.getPropertiesStorageSize() != 0)
    hash += op.hashProperties();
  for (Value operand : op.getOperands())
    mix(hash, operand.getAsOpaquePointer());
  for (Value result : op.getResults())
    mix(hash, result.getType().getAsOpaquePointer());
  for (Block *successor : op.getSuccessors())
    mix(hash, successor);
  for (Region &region : op.getRegions()) {
    for (Block &block : region) {
      mix(hash, &block);
      for (Value argument : block.getArguments()) {
        mix(hash, argument.getAsOpaquePointer());
        mix(hash, argument.getType().getAsOpaquePointer());
      }
      for (Operation &inner : block)
        mixIn(hash, inner);
    }
    mix(hash, &region);
  }
}

uint64_t fingerprintOf(Operation *root) {
  uint64_t hash = 0;
  mixIn(hash, *root);
  return hash;
}

} // namespace misfold
