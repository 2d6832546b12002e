//===- LibraryNames.cpp - Symbols that clash with library functions -------===//

#include "ir/case/LibraryNames.h"

#include "ir/case/Case.h"
#include "ir/case/ForeignDialects.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

using namespace mlir;

namespace misfold {

static bool isLibraryName(StringRef name) {
  // dlsym() also searches the dependencies of libm, so this covers libc.
  static void *const library = dlopen(LIBM_SO, RTLD_LAZY);
  return dlsym(library, name.str().c_str()) != nullptr;
}

/// Whether `name` may belong to MLIR's runner utilities or GPU wrappers, or to
/// the runtime library of the C compiler.
static bool isRuntimeName(StringRef name) {
  return llvm::any_of(std::array{"__", "_mlir", "mgpu", "memrefCopy", "printF",
                                 "printI", "printU", "printBF", "printString",
                                 "printNewline", "printComma", "printOpen",
                                 "printClose"},
                      [&](StringRef start) { return name.starts_with(start); });
}

void avoidLibraryNames(ModuleOp module) {
  module.walk([](ModuleOp table) {
    for (Operation &op : table.getOps()) {
      if (!isa<func::FuncOp, memref::GlobalOp>(op))
        continue;
      StringRef name = SymbolTable::getSymbolName(&op);
      auto function = dyn_cast<func::FuncOp>(op);
      // Passes may recognise a declaration by its name, so rename one only if
      // the program's calls to it could be confused with lowered math ops.
      if (function && function.isExternal()
              ? isLibraryName(name) && usesDialect(table, "math")
              : isLibraryName(name) || (function && isRuntimeName(name)))
        renameSymbolAway(table, name);
    }
  });
}

} // namespace misfold
