//===- Regressions.cpp - The lit tests of bugs already found --------------===//

#include "campaign/Regressions.h"

#include "backends/Targets.h"
#include "oracles/blame/Blame.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

Expected<std::vector<CaseFile>> readRegressions(StringRef directory) {
  std::vector<CaseFile> files;
  std::error_code code;
  for (llvm::sys::fs::recursive_directory_iterator entry(directory, code), end;
       !code && entry != end; entry.increment(code)) {
    if (!entry->path().ends_with(".mlir"))
      continue;
    if (Error error =
            CaseFile::read(entry->path()).moveInto(files.emplace_back()))
      return error;
  }
  if (code)
    return makeError(directory + ": " + code.message());
  std::ranges::sort(files, {}, &CaseFile::path);
  return files;
}

Expected<Judgement> replay(Compiler &compiler, const CaseFile &file,
                           const Allowances &allowances) {
  Expected<Case> testCase = file.parseCase(compiler);
  if (!testCase)
    return testCase.takeError();
  const std::string &name = file.header.target;
  const TargetEntry *entry = findTarget(
      name.empty() ? "cpu" : name,
      file.header.device == nameOf(DeviceKind::Cuda) ? DeviceKind::Cuda
                                                     : DeviceKind::Emulated);
  if (!entry)
    return makeError(file.path + ": unknown target '" + name + "'");
  return diagnose({compiler, entry->target, allowances}, *testCase);
}

} // namespace misfold
