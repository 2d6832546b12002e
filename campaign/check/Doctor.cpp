//===- Doctor.cpp - Checks misfold's tools and targets --------------------===//

#include "campaign/check/Doctor.h"

#include "backends/gpu/Run.h"
#include "backends/gpu/Toolkit.h"
#include "campaign/JudgeOptions.h"
#include "compiler/tool/Tools.h"
#include "support/io/Installation.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

namespace misfold {

std::vector<Dependency> findDependencies() {
  std::vector<Dependency> needs = {{"MLIR", LLVM_VERSION_STRING}};
  for (const auto &[tool, path] :
       {std::pair("mlir-opt", Toolchain().opt()),
        std::pair("mlir-runner", Toolchain().runner()),
        std::pair("FileCheck", Toolchain::fileCheck())}) {
    needs.push_back({tool, llvm::sys::fs::can_execute(path) ? path : "",
                     "no finding can be confirmed", "install it as " + path,
                     /*isRequired=*/true});
  }

  std::string shipped = shippedPath("regressions");
  needs.push_back({"regressions",
                   llvm::sys::fs::is_directory(shipped) ? shipped : "",
                   "no bug is known", "install misfold", /*isRequired=*/true});

  const Toolkit &tools = toolkit();
  std::string install = "run " + toolchainCommand("cuda");
  if (!tools.root.empty())
    install = "it is not in " + tools.root +
              "; unset CUDA_ROOT, CUDA_HOME and CUDA_PATH, and " + install;
  needs.push_back({"libdevice", tools.libdevice,
                   "fuzz leaves out the gpu target unless it is named, and "
                   "kernels with math functions are unsupported",
                   install});
  needs.push_back({"ptxas", tools.ptxas,
                   "PTX is not checked by NVIDIA's assembler", install});
  needs.push_back({"cuda.h", hasCudaSupport() ? "built in" : "",
                   "there is no --device cuda",
                   "run scripts/toolchain cuda, and build again"});
  DeviceChoice device = chooseDevice("auto");
  needs.push_back({"GPU", device.obstacle.empty() ? device.description : "",
                   "--device auto is the emulator", device.obstacle});
  needs.push_back(
      {"linker", tools.linker, "there is no --bundle", "install ld.lld or ld"});
  for (Project project : allProjects) {
    SmallVector<StringRef> targets;
    for (const TargetEntry &entry : allTargets())
      if (entry.target.project() == project)
        targets.push_back(entry.target.name());
    needs.push_back(
        {nameOf(project).str(),
         llvm::errorToBool(requireInstalled(project)) ? "" : titleOf(project),
         "there is no --target " + llvm::join(targets, " or "),
         "run " + toolchainCommand(nameOf(project)), /*isRequired=*/false,
         toolsOf(project)});
  }
  return needs;
}

Expected<std::vector<TargetHealth>>
testTargets(function_ref<void(const TargetHealth &)> onTested) {
  Expected<std::unique_ptr<Compiler>> compiler = Compiler::create({});
  if (!compiler)
    return harnessError(compiler.takeError());
  std::vector<TargetHealth> all;
  for (const TargetEntry &entry : allTargets()) {
    std::string name = entry.target.name().str();
    Expected<Targets> targets = selectTargets(**compiler, {{name}}, nullptr);
    std::optional<Project> project = entry.target.project();
    bool isAvailable = project ? !llvm::errorToBool(requireInstalled(*project))
                               : bool(targets);
    TargetSelfTest test =
        targets ? selfTest({**compiler, targets->entries.front()->target})
                : TargetSelfTest{.reason = llvm::toString(targets.takeError())};
    onTested(all.emplace_back(name, isAvailable, test));
  }
  return all;
}

CommandStatus doctorStatus(ArrayRef<Dependency> dependencies,
                           ArrayRef<TargetHealth> targets) {
  for (const Dependency &dependency : dependencies)
    if (dependency.isRequired && dependency.found.empty())
      return {Exit::HarnessFailed, dependency.name + " is missing"};
  for (const TargetHealth &target : targets)
    if (target.isAvailable && !target.test.seesFault)
      return {Exit::HarnessFailed,
              "the target " + target.name + " cannot be trusted"};
  return Exit::Success;
}

} // namespace misfold
