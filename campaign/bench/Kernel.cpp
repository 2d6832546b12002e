//===- Kernel.cpp - The functions that are to be timed --------------------===//

#include "campaign/bench/Kernel.h"

#include "core/Files.h"
#include "core/Functions.h"
#include "core/Worker.h"
#include "oracles/perf/Workload.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

/// A private function only serves the others.
static SmallVector<mlir::func::FuncOp> publicEntries(ModuleOp module) {
  return llvm::filter_to_vector(
      entriesOf(module),
      [](mlir::func::FuncOp entry) { return entry.isPublic(); });
}

Expected<Case> Kernel::read(Compiler &compiler) const {
  Expected<OwningOpRef<ModuleOp>> module = chunk.parse(compiler);
  if (!module)
    return module.takeError();
  return caseOf(entriesOf(**module, function).front());
}

/// The names of the functions, or an error as a string.
static json::Value listFunctions(Compiler &compiler, const CaseFile &chunk) {
  Expected<OwningOpRef<ModuleOp>> module = chunk.parse(compiler);
  if (!module)
    return jsonText(llvm::toString(module.takeError()));
  json::Array names;
  for (mlir::func::FuncOp function : publicEntries(**module)) {
    if (Error error = checkBenchmarkArguments(function))
      return jsonText(formatv("{0}:{1}: @{2}: {3}", chunk.path,
                              chunk.lineOf(function), function.getName(),
                              llvm::toString(std::move(error)))
                          .str());
    names.push_back(llvm::toHex(function.getName()));
  }
  return names;
}

static Error addKernels(Compiler &compiler, const std::string &path,
                        std::vector<Kernel> &kernels) {
  Expected<CaseFile> file = CaseFile::read(path);
  if (!file)
    return file.takeError();
  std::string stem = llvm::sys::path::stem(path).str();
  std::ranges::replace(stem, '-', '_');
  size_t before = kernels.size();
  for (const CaseFile &chunk : file->chunks()) {
    Reply reply =
        runIsolated(0, [&] { return listFunctions(compiler, chunk); });
    if (const auto *death = std::get_if<Death>(&reply))
      return makeError(formatv("{0}:{1}: MLIR's parser {2}", path,
                               chunk.firstLine, death->description));
    const auto &value = std::get<json::Value>(reply);
    if (std::optional<StringRef> error = value.getAsString())
      return makeError(*error);
    for (const std::string &hex : decode<std::vector<std::string>>(value)) {
      std::string function = llvm::fromHex(hex);
      kernels.push_back(
          {chunk, function,
           function.starts_with(stem) ? function : stem + "." + function});
    }
  }
  if (kernels.size() == before)
    return makeError(path + ":1: there is no public function with a body");
  return Error::success();
}

Expected<std::vector<Kernel>> findKernels(Compiler &compiler,
                                          ArrayRef<std::string> paths,
                                          ArrayRef<std::string> words) {
  std::vector<Kernel> kernels;
  for (const std::string &path : paths) {
    std::vector<std::string> files = {path};
    if (llvm::sys::fs::is_directory(path))
      if (Error error = findPrograms(path).moveInto(files))
        return error;
    if (files.empty())
      return makeError(path + ": there is no .mlir file");
    for (const std::string &file : files)
      if (Error error = addKernels(compiler, file, kernels))
        return error;
  }

  llvm::StringMap<const Kernel *> names;
  for (const Kernel &kernel : kernels)
    if (auto [first, isNew] = names.try_emplace(kernel.name, &kernel); !isNew)
      return makeError(formatv("{0} and {1} both have a kernel {2}",
                               first->second->chunk.path, kernel.chunk.path,
                               kernel.name));
  llvm::StringSet<> whole(llvm::from_range, names.keys());
  auto isNamedBy = [&](const Kernel &kernel, StringRef word) {
    return whole.contains(word) ? kernel.name == word
                                : StringRef(kernel.name).contains(word);
  };
  for (const std::string &word : words)
    if (llvm::none_of(kernels, [&](auto &k) { return isNamedBy(k, word); }))
      return makeError("--kernel: there is no kernel with '" + word +
                       "' in its name");
  std::erase_if(kernels, [&](const Kernel &kernel) {
    return !words.empty() && llvm::none_of(words, [&](auto &word) {
      return isNamedBy(kernel, word);
    });
  });
  return kernels;
}

} // namespace misfold
