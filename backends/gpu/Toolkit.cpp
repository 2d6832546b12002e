//===- Toolkit.cpp - Find the CUDA toolkit and a linker -------------------===//

#include "backends/gpu/Toolkit.h"
#include "support/io/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace misfold {

/// The environment variables that name the toolkit, in MLIR's order of
/// precedence.
static constexpr const char *rootVariables[] = {"CUDA_ROOT", "CUDA_HOME",
                                                "CUDA_PATH"};

static std::string findProgram(StringRef name, ArrayRef<StringRef> paths = {}) {
  auto found = llvm::sys::findProgramByName(name, paths);
  return found ? *found : "";
}

static Toolkit toolkitAt(const std::string &root) {
  std::string libdevice = root + "/nvvm/libdevice/libdevice.10.bc";
  return {root, llvm::sys::fs::exists(libdevice) ? libdevice : "",
          findProgram("ptxas", {root + "/bin"})};
}

static Toolkit findCuda() {
  for (const char *variable : rootVariables)
    if (const char *root = std::getenv(variable); root && *root)
      return toolkitAt(root);

  std::string ptxas = findProgram("ptxas");
  llvm::SmallString<64> real;
  std::vector<std::string> roots;
  if (!ptxas.empty() && !llvm::sys::fs::real_path(ptxas, real))
    roots.emplace_back(
        llvm::sys::path::parent_path(llvm::sys::path::parent_path(real)));
  llvm::append_values(roots, "/usr/local/cuda", "/usr/lib/cuda",
                      toolchainFolder("cuda"));
  for (const std::string &root : roots) {
    Toolkit found = toolkitAt(root);
    if (found.libdevice.empty())
      continue;
    if (found.ptxas.empty())
      found.ptxas = ptxas;
    return found;
  }
  return {.ptxas = ptxas};
}

const Toolkit &toolkit() {
  static const Toolkit found = [] {
    Toolkit tools = findCuda();
    // MLIR takes an empty CUDA_ROOT to mean that there is no toolkit.
    setenv(rootVariables[0], tools.libdevice.empty() ? "" : tools.root.c_str(),
           /*replace=*/1);
    tools.linker = findProgram("ld.lld", {MISFOLD_LLVM_BIN});
    for (StringRef name : {"ld.lld", "ld"})
      if (tools.linker.empty())
        tools.linker = findProgram(name);
    return tools;
  }();
  return found;
}

} // namespace misfold
