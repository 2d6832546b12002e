//===- Doctor.cpp - misfold doctor ----------------------------------------===//

#include "backends/gpu/Run.h"
#include "backends/gpu/Toolkit.h"
#include "campaign/check/TargetSelfTest.h"
#include "compiler/tool/Tools.h"
#include "support/io/Installation.h"
#include "support/io/Terminal.h"
#include "tools/Options.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

namespace misfold {

namespace {
struct Need {
  std::string name;
  /// Its version or its path; empty if it is missing.
  std::string found;
  /// What is turned off without it, and how to get it.
  std::string without, remedy;
  bool isRequired = false;
  /// The words that a RUN line has for its tools.
  SmallVector<StringRef> tools;
};
} // namespace

static std::vector<Need> examine() {
  std::vector<Need> needs = {{"MLIR", LLVM_VERSION_STRING}};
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

/// Tries each target whose tools are there. Returns the first that fails.
static Expected<std::string> proveTargets(raw_ostream &os, json::Array &list) {
  Expected<std::unique_ptr<Compiler>> compiler = Compiler::create({});
  if (!compiler)
    return compiler.takeError();
  std::string broken;
  os << "\n";
  for (const TargetEntry &entry : allTargets()) {
    std::string name = entry.target.name().str();
    Expected<Targets> targets = selectTargets(**compiler, {{name}}, nullptr);
    std::optional<Project> project = entry.target.project();
    bool isAvailable = project ? !llvm::errorToBool(requireInstalled(*project))
                               : bool(targets);
    TargetSelfTest proof =
        targets ? selfTest({**compiler, targets->entries.front()->target})
                : TargetSelfTest{.reason = llvm::toString(targets.takeError())};
    if (isAvailable && !proof.seesFault && broken.empty())
      broken = name;
    os << formatv("{0,-12} {1}\n", name,
                  proof.seesFault ? "works, and sees a planted fault"
                  : proof.works   ? "is blind: a planted fault is " +
                                        printable(proof.reason)
                  : isAvailable   ? "is broken: " + printable(proof.reason)
                                  : "is not available");
    list.push_back(json::Object{{"name", name},
                                {"available", isAvailable},
                                {"works", proof.works},
                                {"sees_fault", proof.seesFault},
                                {"reason", jsonText(proof.reason)}});
  }
  return broken;
}

Exit runDoctor(const DoctorOptions &options) {
  std::vector<Need> needs = examine();
  json::Array list;
  for (const Need &need : needs) {
    bool isFound = !need.found.empty();
    json::Object tools;
    for (StringRef name : need.tools)
      if (isFound)
        tools[name] = json::Array(llvm::map_range(findTool(name), jsonText));
    list.push_back(
        json::Object{{"name", need.name},
                     {"found", isFound ? jsonText(need.found) : nullptr},
                     {"tools", std::move(tools)},
                     {"turns_off", isFound ? "" : need.without},
                     {"hint", jsonText(isFound ? "" : need.remedy)}});
    if (options.json)
      continue;
    llvm::outs() << formatv("{0,-12} {1}\n", need.name,
                            isFound ? need.found : "missing");
    if (!isFound)
      llvm::outs() << formatv("  so {0}\n  note: {1}\n", need.without,
                              need.remedy);
  }
  json::Array targets;
  Expected<std::string> broken =
      options.isQuick
          ? std::string()
          : proveTargets(options.json ? llvm::nulls() : llvm::outs(), targets);
  if (!broken)
    return fail(Exit::HarnessFailed, broken.takeError());
  if (options.json)
    printJSON(json::Object{{"needs", std::move(list)},
                           {"targets", std::move(targets)}});
  llvm::outs().flush();

  for (const Need &need : needs)
    if (need.isRequired && need.found.empty())
      return fail(Exit::HarnessFailed, need.name + " is missing");
  return broken->empty() ? Exit::Success
                         : fail(Exit::HarnessFailed,
                                "the target " + *broken + " cannot be trusted");
}

} // namespace misfold
