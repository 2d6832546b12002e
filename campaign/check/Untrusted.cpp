//===- Untrusted.cpp - Refuses unsafe passes from a user's file -----------===//

#include "campaign/check/Untrusted.h"

#include "ir/case/CaseFile.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

static constexpr llvm::StringLiteral preload = "transform-preload-library";

/// Whether `text` mentions a pass or an option that touches files or runs
/// programs. A pass can be nested in another's options, so any mention counts.
static bool reachesOutside(StringRef text) {
  return llvm::any_of(
      std::array<StringRef, 9>{"snapshot-op-locations", "gpu-module-to-binary",
                               "gpu-lower-to-", "cmd-options", "toolkit",
                               "dump-", "-plugin", "print-ir-tree", preload},
      [&](StringRef word) { return text.contains(word); });
}

Error checkSchedules(ModuleOp module) {
  auto isTransform = [](Operation *op) {
    return op->getName().getDialectNamespace() == "transform";
  };
  std::string refused;
  module.walk([&](Operation *op) {
    // A schedule can paste code into the program, and the evaluator has not
    // vetted that code. Refuse calls and LLVM ops in it.
    if (op != module && !isTransform(op) && isTransform(op->getParentOp()))
      op->walk([&](Operation *pasted) {
        if (pasted->getName().getDialectNamespace() == "llvm" ||
            isa<mlir::SymbolUserOpInterface>(pasted))
          refused = pasted->getName().getStringRef();
      });
    if (isTransform(op))
      op->getAttrDictionary().walk([&](mlir::StringAttr text) {
        if (reachesOutside(text))
          refused = text.str();
      });
  });
  return refused.empty()
             ? Error::success()
             : makeError("misfold runs no schedule that has '" + refused + "'");
}

static Error checkLibrary(mlir::MLIRContext &context, StringRef path) {
  Expected<std::vector<std::string>> paths = llvm::sys::fs::is_directory(path)
                                                 ? findPrograms(path)
                                                 : std::vector{path.str()};
  if (!paths)
    return paths.takeError();
  for (const std::string &each : *paths) {
    Expected<CaseFile> file = CaseFile::read(each);
    auto module = file ? file->parse(context) : file.takeError();
    if (Error error = module ? checkSchedules(**module) : module.takeError())
      return error;
  }
  return Error::success();
}

Error checkPassesOfFile(mlir::MLIRContext &context, StringRef passes) {
  // Passes that do not parse are reported later, by Compiler::readRecipe().
  for (const Step &step :
       llvm::expectedToOptional(parseRecipe(passes)).value_or(Recipe())) {
    StringRef paths = step.options;
    if (step.name == preload &&
        paths.consume_front("transform-library-paths=") &&
        !paths.contains("transform-library-paths")) {
      for (StringRef path : llvm::split(paths, ','))
        if (Error error = checkLibrary(context, path))
          return error;
    } else if (reachesOutside(step.pipelineElement())) {
      return makeError("misfold takes '" + step.pipelineElement() +
                       "' only from the command line");
    }
  }
  return Error::success();
}

} // namespace misfold
