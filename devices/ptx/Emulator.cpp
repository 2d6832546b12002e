//===- Emulator.cpp - A device that interprets PTX ------------------------===//

#include "devices/ptx/Emulator.h"
#include "devices/ptx/Grid.h"
#include "devices/ptx/Parser.h"

namespace misfold::ptx {

namespace {
class EmulatedModule : public DeviceModule {
public:
  EmulatedModule(const std::string &ptx, const Arena &buffers,
                 uint64_t &executed)
      : program(parse(ptx)), buffers(buffers), executed(executed) {}

  void launch(const std::string &kernel, const Launch &launch) override {
    auto found = program->functions.find(kernel);
    if (found == program->functions.end() || !found->second.isKernel)
      throw Fault(Fault::InvalidCode, "the PTX has no kernel " + kernel);
    executed += runGrid(*program, found->second, launch, buffers);
  }

private:
  std::unique_ptr<Program> program;
  const Arena &buffers;
  uint64_t &executed;
};
} // namespace

std::unique_ptr<DeviceModule> Emulator::load(const std::string &ptx) {
  return std::make_unique<EmulatedModule>(ptx, memory(), executed);
}

} // namespace misfold::ptx
