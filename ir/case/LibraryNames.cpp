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
  // A search of libm goes on into libc.
  static void *const library = dlopen(LIBM_SO, RTLD_LAZY);
  return dlsym(library, name.str().c_str()) != nullptr;
}

/// Those of MLIR's runner utilities and wrappers, and of the compiler's own
/// runtime.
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
      // A pass may know a declaration by its name. So that stays, unless a
      // lowered math op would pass for a call that the program makes.
      if (function && function.isExternal()
              ? isLibraryName(name) && usesDialect(table, "math")
              : isLibraryName(name) || (function && isRuntimeName(name)))
        moveAside(table, name);
    }
  });
}

} // namespace misfold
