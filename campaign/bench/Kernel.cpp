//===- Kernel.cpp - The functions that are to be timed --------------------===//

#include "campaign/bench/Kernel.h"

#include "compiler/isolation/Worker.h"
#include "ir/case/Functions.h"
#include "oracles/perf/Timing.h"
#include "oracles/perf/Workload.h"
#include "support/io/Files.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace misfold {

/// Private functions are helpers, and are not timed.
static SmallVector<mlir::func::FuncOp> publicEntries(ModuleOp module) {
  return llvm::filter_to_vector(
      entriesOf(module),
      [](mlir::func::FuncOp entry) { return entry.isPublic(); });
}

Expected<Case> BenchKernel::read(CompilerSet &compilers) const {
  Expected<OwningOpRef<ModuleOp>> module = compilers.parse(chunk);
  if (!module)
    return module.takeError();
  Case kernel = caseOf(entriesOf(**module, function).front());
  // Prefix all names, or a kernel called @tanh would replace libm's function.
  mlir::SymbolTable symbols(*kernel.module);
  for (auto each : kernel.module->getOps<mlir::func::FuncOp>()) {
    bool isEntry = each.getName() == function;
    if (!each.isExternal() &&
        failed(symbols.rename(each, "misfold_" + each.getName().str())))
      return makeError("cannot rename @" + each.getName());
    if (isEntry)
      kernel.entry = each.getName();
  }
  return kernel;
}

/// Hashes the kernel's source text rather than its printed IR, which changes
/// between MLIR versions. Comments, spaces and the chunk's other kernels are
/// left out.
static std::string hashSource(const CaseFile &chunk, ModuleOp module,
                              mlir::func::FuncOp kernel) {
  std::map<int, bool> isWantedFrom = {{0, true}};
  for (auto function : module.getOps<mlir::func::FuncOp>())
    isWantedFrom[chunk.lineOf(function)] =
        function == kernel || !function.isPublic() ||
        !mlir::SymbolTable::symbolKnownUseEmpty(function, module);
  std::string text;
  int number = chunk.firstLine;
  for (StringRef line : llvm::split(chunk.text, '\n'))
    if (std::prev(isWantedFrom.upper_bound(number++))->second)
      llvm::copy_if(line.split("//").first, std::back_inserter(text),
                    [](char c) { return !llvm::isSpace(c); });
  return formatHash(llvm::xxh3_64bits(chunk.isBytecode() ? chunk.text : text));
}

/// The name, the hash and the flaw of each function, or an error as a string.
static json::Value listFunctions(CompilerSet &compilers,
                                 const CaseFile &chunk) {
  Expected<OwningOpRef<ModuleOp>> module = compilers.parse(chunk);
  if (!module)
    return jsonText(llvm::toString(module.takeError()));
  json::Array names;
  for (mlir::func::FuncOp function : publicEntries(**module)) {
    std::string flaw;
    if (Error error = checkBenchmarkArguments(function))
      flaw = formatv("{0}:{1}: @{2}: {3}; if it is no kernel, make it private",
                     chunk.path, chunk.lineOf(function), function.getName(),
                     llvm::toString(std::move(error)));
    names.push_back(json::Array{llvm::toHex(function.getName()),
                                hashSource(chunk, **module, function),
                                jsonText(flaw)});
  }
  return names;
}

static Error addKernels(CompilerSet &compilers, const std::string &path,
                        std::vector<BenchKernel> &kernels) {
  Expected<CaseFile> file = CaseFile::read(path);
  if (!file)
    return file.takeError();
  std::string stem = llvm::sys::path::stem(path).str();
  std::ranges::replace(stem, '-', '_');
  size_t before = kernels.size();
  for (const CaseFile &chunk : file->chunks()) {
    Reply reply =
        runIsolated(0, [&] { return listFunctions(compilers, chunk); });
    if (const auto *death = std::get_if<Death>(&reply))
      return makeError(formatv("{0}:{1}: MLIR's parser {2}", path,
                               chunk.firstLine, death->description));
    const auto &value = std::get<json::Value>(reply);
    if (std::optional<StringRef> error = value.getAsString())
      return makeError(*error);
    for (const auto &entry :
         decode<std::vector<std::vector<std::string>>>(value)) {
      std::string function = llvm::fromHex(entry[0]);
      kernels.push_back({chunk, function,
                         function.starts_with(stem)
                             ? function
                             : llvm::join_items(".", stem, function),
                         entry[1], entry[2]});
    }
  }
  if (kernels.size() == before)
    return makeError(path + ":1: there is no public function with a body");
  return Error::success();
}

Expected<std::vector<BenchKernel>> findKernels(CompilerSet &compilers,
                                               ArrayRef<std::string> paths,
                                               ArrayRef<std::string> words) {
  std::vector<BenchKernel> kernels;
  for (const std::string &path : paths) {
    std::vector<std::string> files = {path};
    if (llvm::sys::fs::is_directory(path))
      if (Error error = findPrograms(path).moveInto(files))
        return error;
    if (files.empty())
      return makeError(path + ": there is no .mlir file");
    for (const std::string &file : files)
      if (Error error = addKernels(compilers, file, kernels))
        return error;
  }

  llvm::StringMap<const BenchKernel *> names;
  for (const BenchKernel &kernel : kernels)
    if (auto [first, isNew] = names.try_emplace(kernel.name, &kernel); !isNew)
      return makeError(formatv("{0} and {1} both have a kernel {2}",
                               first->second->chunk.path, kernel.chunk.path,
                               kernel.name));
  llvm::StringSet<> whole(llvm::from_range, names.keys());
  auto isNamedBy = [&](const BenchKernel &kernel, StringRef word) {
    return whole.contains(word) ? kernel.name == word
                                : StringRef(kernel.name).contains(word);
  };
  for (const std::string &word : words)
    if (llvm::none_of(kernels, [&](auto &k) { return isNamedBy(k, word); }))
      return makeError("--kernel: there is no kernel with '" + word +
                       "' in its name");
  std::erase_if(kernels, [&](const BenchKernel &kernel) {
    return !words.empty() && llvm::none_of(words, [&](auto &word) {
      return isNamedBy(kernel, word);
    });
  });
  for (const BenchKernel &kernel : kernels)
    if (!kernel.flaw.empty())
      return makeError(kernel.flaw);
  return kernels;
}

} // namespace misfold
