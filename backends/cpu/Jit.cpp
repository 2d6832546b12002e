//===- Jit.cpp - Compile the LLVM dialect and load the code ---------------===//

#include "backends/cpu/Jit.h"
#include "backends/Native.h"
#include "backends/cpu/PackedEntry.h"
#include "compiler/Toolchain.h"
#include "ir/verdict/CrashContext.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/ExecutionEngine/SectionMemoryManager.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Target/TargetMachine.h"

#include <dlfcn.h>

namespace misfold {

namespace {
/// A target machine and its code generation passes. get() caches one for each
/// configuration, because setting them up takes longer than running them.
class CodeGenerator {
public:
  static CodeGenerator &get(const Codegen &codegen);

  llvm::TargetMachine &machine() const { return *target; }
  /// Compiles `module` to an object file. The result is valid until the next
  /// call.
  StringRef emit(llvm::Module &module) {
    object.clear();
    passes.run(module);
    return object;
  }

private:
  explicit CodeGenerator(const Codegen &codegen);

  std::unique_ptr<llvm::TargetMachine> target;
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream{object};
  llvm::legacy::PassManager passes;
};

class LoadedCode : public MachineCode, llvm::SectionMemoryManager {
public:
  /// Reserves one contiguous range for all sections, because the small code
  /// model needs them within 2 GB of each other.
  explicit LoadedCode(const Imports &imports)
      : SectionMemoryManager(nullptr, /*ReserveAlloc=*/true), imports(imports) {
  }

  Error link(const ObjectCode &object);

  PackedFunction entry() const override { return function; }
  void resetGlobals() override {
    for (auto &[section, initial] : writable)
      llvm::copy(initial, section.begin());
  }

private:
  uint8_t *allocateDataSection(uintptr_t size, unsigned alignment, unsigned id,
                               StringRef name, bool isReadOnly) override {
    uint8_t *start = SectionMemoryManager::allocateDataSection(
        size, alignment, id, name, isReadOnly);
    if (!isReadOnly)
      writable.push_back({{start, size}, {}});
    return start;
  }
  uint64_t getSymbolAddress(const std::string &name) override {
    return imports.contains(name)
               ? imports.lookup(name)
               : reinterpret_cast<uint64_t>(dlsym(RTLD_DEFAULT, name.c_str()));
  }
  /// No exception unwinds through compiled code, so its frames need no
  /// registering.
  void registerEHFrames(uint8_t *, uint64_t, size_t) override {}

  const Imports &imports;
  /// Each writable data section, with a copy of its initial contents.
  std::vector<std::pair<MutableArrayRef<uint8_t>, std::vector<uint8_t>>>
      writable;
  PackedFunction function = nullptr;
};
} // namespace

CodeGenerator::CodeGenerator(const Codegen &codegen) {
  initialiseNativeTarget();
  auto builder =
      llvm::cantFail(llvm::orc::JITTargetMachineBuilder::detectHost());
  builder.addFeatures(codegen.disabled);
  // JITs default to the large code model, in which FastISel falls back to the
  // slow instruction selector for every access to a global.
  if (codegen.isFast)
    builder.setCodeGenOptLevel(llvm::CodeGenOptLevel::None)
        .setCodeModel(llvm::CodeModel::Small)
        .setRelocationModel(llvm::Reloc::PIC_);
  target = llvm::cantFail(builder.createTargetMachine());
  llvm::MCContext *context = nullptr;
  if (target->addPassesToEmitMC(passes, context, stream))
    llvm::reportFatalUsageError("LLVM cannot emit code for this machine");
}

CodeGenerator &CodeGenerator::get(const Codegen &codegen) {
  // Leaked on purpose: at exit, LLVM's own statics may be destroyed before
  // this.
  static auto &all =
      *new std::map<std::pair<bool, std::vector<std::string>>, CodeGenerator *>;
  CodeGenerator *&generator = all[{codegen.isFast, codegen.disabled}];
  if (!generator)
    generator = new CodeGenerator(codegen);
  return *generator;
}

/// Loads MLIR's runner utilities, which provide memrefCopy and the bf16
/// conversions. mlir-runner gets them from the same library.
static void loadRunnerUtils() {
  std::string error;
  if (llvm::sys::DynamicLibrary::LoadLibraryPermanently(
          Toolchain().runnerUtils().c_str(), &error))
    llvm::reportFatalUsageError(Twine(error));
}

Error LoadedCode::link(const ObjectCode &object) {
  static std::once_flag loaded;
  std::call_once(loaded, loadRunnerUtils);
  auto file =
      llvm::object::ObjectFile::createObjectFile({object.bytes, "kernel"});
  if (!file)
    return file.takeError();
  llvm::RuntimeDyld linker(*this, *this);
  linker.loadObject(**file);
  if (!linker.hasError())
    linker.finalizeWithMemoryManagerLocking();
  if (linker.hasError())
    return makeError(linker.getErrorString().trim());
  function = reinterpret_cast<PackedFunction>(
      linker.getSymbolLocalAddress(object.entry));
  if (!function)
    return makeError("the object file has no " + object.entry);
  for (auto &[section, initial] : writable)
    initial = section.vec();
  return Error::success();
}

static Error optimise(llvm::Module &module, unsigned level,
                      llvm::TargetMachine &machine) {
  // Forbid inlining, as Codegen::runnerFlags() does for mlir-runner, so that a
  // reproducer is optimised in the same way.
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      function.addFnAttr(llvm::Attribute::NoInline);
  crashContext().enter("llvm-opt");
  Error error = mlir::makeOptimizingTransformer(level, /*sizeLevel=*/0,
                                                &machine)(&module);
  crashContext().enter(Codegen::stepName);
  return error;
}

Expected<ObjectCode> generateCode(ModuleOp lowered, StringRef entry,
                                  const Codegen &codegen) {
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module = mlir::translateModuleToLLVMIR(
      lowered, context, "kernel", /*disableVerification=*/true);
  if (!module)
    return makeError("could not convert to LLVM IR");
  std::string complaints;
  if (llvm::raw_string_ostream os(complaints); llvm::verifyModule(*module, &os))
    return llvm::make_error<InvalidTranslation>(
        StringRef(complaints).split('\n').first,
        llvm::inconvertibleErrorCode());
  llvm::Function *function = module->getFunction(entry);
  if (!function || function->isDeclaration())
    return makeError("the lowering leaves no @" + entry);

  CodeGenerator &generator = CodeGenerator::get(codegen);
  module->setDataLayout(generator.machine().createDataLayout());
  module->setTargetTriple(generator.machine().getTargetTriple());
  addPackedEntry(*function, /*isForFastISel=*/codegen.isFast);
  if (codegen.level > 0)
    if (Error error = optimise(*module, codegen.level, generator.machine()))
      return error;
  return ObjectCode{generator.emit(*module).str(), packedEntryName.str()};
}

Expected<std::unique_ptr<MachineCode>>
MachineCode::load(const ObjectCode &object, const Imports &imports) {
  auto code = std::make_unique<LoadedCode>(imports);
  if (Error error = code->link(object))
    return error;
  return code;
}

Expected<std::unique_ptr<MachineCode>>
MachineCode::compile(ModuleOp lowered, StringRef entry, const Codegen &codegen,
                     const Imports &imports) {
  Expected<ObjectCode> object = generateCode(lowered, entry, codegen);
  if (!object)
    return object.takeError();
  return load(*object, imports);
}

} // namespace misfold
