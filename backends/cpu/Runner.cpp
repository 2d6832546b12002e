//===- Runner.cpp - Running lowered code with a toolchain's runner --------===//
//
// To get results out of `mlir-runner`, misfold adds a function that calls the
// entry. It is written in the LLVM dialect, whose syntax hardly changes between
// versions. It writes each result to the standard output as raw bytes: for a
// memref its offset, sizes and strides, and then the memory that they span.
//
//===----------------------------------------------------------------------===//

#include "backends/cpu/Runner.h"

#include "compiler/tool/ToolFailure.h"
#include "ir/verdict/CrashContext.h"
#include "support/io/Files.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace misfold {

/// Added to the time limit, for the runner to start and to compile.
static constexpr double overheadSeconds = 2;

namespace {
class CallerWriter {
public:
  CallerWriter(LLVM::LLVMFuncOp callee, const Signature &signature)
      : callee(callee), signature(signature) {}

  void call(const Tensors &inputs);
  std::string str() const {
    bool hasMalloc = callee->getParentOfType<ModuleOp>().lookupSymbol("malloc");
    return globals +
           (hasMalloc ? "" : "llvm.func @malloc(i64) -> !llvm.ptr\n") +
           "llvm.func @write(i32, !llvm.ptr, i64) -> i64\n" +
           "llvm.func @misfold_run() {\n" + body + "  llvm.return\n}\n";
  }

private:
  /// Adds an op, and returns the name of its result.
  template <typename... Args>
  std::string op(const char *format, Args &&...args) {
    std::string name = "%v" + std::to_string(count++);
    body += "  " + name + " = " +
            formatv(format, std::forward<Args>(args)...).str() + "\n";
    return name;
  }
  std::string number(int64_t value, StringRef type = "i64") {
    return op("llvm.mlir.constant({0} : {1}) : {1}", value, type);
  }
  std::string addressOf(const Tensor &value);
  void write(const std::string &address, const std::string &size);
  void writeValue(const std::string &value, Type type, unsigned size);
  void writeMemRef(const std::string &descriptor, Type type, ValueType memref);

  LLVM::LLVMFuncOp callee;
  const Signature &signature;
  std::string globals, body;
  int count = 0;
};
} // namespace

std::string CallerWriter::addressOf(const Tensor &value) {
  std::string name = "@misfold_input" + std::to_string(count);
  globals += "llvm.mlir.global internal " + name + "(\"";
  for (const Element &element : value.elements.pattern())
    for (unsigned byte = 0; byte < value.type.byteSize(); ++byte)
      globals +=
          "\\" + llvm::utohexstr(element.toBits(value.type) >> 8 * byte & 0xFF,
                                 /*LowerCase=*/false, /*Width=*/2);
  globals += "\\00\") {alignment = 64 : i64}\n";
  std::string pattern = op("llvm.mlir.addressof {0} : !llvm.ptr", name);
  if (!value.elements.repeats())
    return pattern;

  // Expand the pattern by doubling.
  int64_t total = std::ssize(value.elements) * value.type.byteSize();
  int64_t written =
      std::ssize(value.elements.pattern()) * value.type.byteSize();
  std::string all =
      op("llvm.call @malloc({0}) : (i64) -> !llvm.ptr", number(total));
  auto copy = [&](const std::string &from, int64_t offset, int64_t size) {
    std::string to =
        op("llvm.getelementptr {0}[{1}] : (!llvm.ptr, i64) -> !llvm.ptr, i8",
           all, number(offset));
    body += formatv(
        "  \"llvm.intr.memcpy\"({0}, {1}, {2}) <{{isVolatile = false}> : "
        "(!llvm.ptr, !llvm.ptr, i64) -> ()\n",
        to, from, number(size));
  };
  copy(pattern, 0, written);
  for (; written < total; written *= 2)
    copy(all, written, std::min(written, total - written));
  return all;
}

void CallerWriter::write(const std::string &address, const std::string &size) {
  op("llvm.call @write({0}, {1}, {2}) : (i32, !llvm.ptr, i64) -> i64",
     number(1, "i32"), address, size);
}

void CallerWriter::writeValue(const std::string &value, Type type,
                              unsigned size) {
  std::string slot =
      op("llvm.alloca {0} x {1} : (i64) -> !llvm.ptr", number(1), type);
  body +=
      formatv("  llvm.store {0}, {1} : {2}, !llvm.ptr\n", value, slot, type);
  write(slot, number(size));
}

void CallerWriter::writeMemRef(const std::string &descriptor, Type type,
                               ValueType memref) {
  Type word = IntegerType::get(type.getContext(), 64);
  auto field = [&](const std::string &position) {
    std::string value =
        op("llvm.extractvalue {0}[{1}] : {2}", descriptor, position, type);
    writeValue(value, word, 8);
    return value;
  };
  std::string one = number(1), present = one;
  std::string span = op("llvm.add {0}, {1} : i64", field("2"), one);
  for (unsigned d = 0; d < memref.rank; ++d) {
    std::string size = field("3, " + std::to_string(d));
    std::string stride = field("4, " + std::to_string(d));
    std::string last = op("llvm.sub {0}, {1} : i64", size, one);
    span = op("llvm.add {0}, {1} : i64", span,
              op("llvm.mul {0}, {1} : i64", last, stride));
    present = op("llvm.intr.umin({0}, {1}) : (i64, i64) -> i64", present, size);
  }
  span = op("llvm.mul {0}, {1} : i64", span, present);
  span = op("llvm.mul {0}, {1} : i64", span, number(memref.element.byteSize()));
  writeValue(span, word, 8);
  write(op("llvm.extractvalue {0}[1] : {1}", descriptor, type), span);
}

void CallerWriter::call(const Tensors &inputs) {
  std::vector<std::string> words;
  for (auto [type, value] : llvm::zip_equal(signature.arguments, inputs)) {
    std::string address = addressOf(value);
    if (!type.isShaped) {
      words.push_back(op("llvm.load {0} : !llvm.ptr -> {1}", address,
                         callee.getArgumentTypes()[words.size()]));
      continue;
    }
    words.insert(words.end(), {address, address, number(0)});
    for (const Shape &fields : {value.shape, rowMajorStrides(value.shape)})
      for (int64_t field : fields)
        words.push_back(number(field));
  }

  MLIRContext *context = callee.getContext();
  std::string text =
      formatv("llvm.call {0}({1}) : {2}", SymbolRefAttr::get(callee),
              llvm::join(words, ", "),
              FunctionType::get(context, callee.getArgumentTypes(),
                                callee.getResultTypes()));
  if (signature.results.empty()) {
    body += "  " + text + "\n";
    return;
  }
  std::string all = op("{0}", text);
  Type allType = callee.getResultTypes().front();
  for (auto [i, result] : llvm::enumerate(signature.results)) {
    bool isAlone = signature.results.size() == 1;
    std::string value =
        isAlone ? all : op("llvm.extractvalue {0}[{1}] : {2}", all, i, allType);
    Type type =
        isAlone ? allType : cast<LLVM::LLVMStructType>(allType).getBody()[i];
    if (result.isShaped)
      writeMemRef(value, type, result);
    else
      writeValue(value, type, result.element.byteSize());
  }
}

/// Consumes one result from the front of `bytes`. Nothing if the bytes run out,
/// or an element lies outside the memory that was written.
static std::optional<Tensor> readResult(StringRef &bytes, ValueType type) {
  bool isWhole = true;
  auto wordAt = [&](StringRef from, uint64_t position, size_t size) {
    uint64_t word = 0;
    isWhole &= position < from.size() / size;
    if (isWhole)
      std::memcpy(&word, from.data() + position * size, size);
    return word;
  };
  auto take = [&](size_t size) {
    uint64_t word = wordAt(bytes, 0, size);
    bytes = bytes.substr(size);
    return word;
  };

  Tensor result{type.element};
  size_t size = type.element.byteSize();
  uint64_t offset = type.isShaped ? take(8) : 0;
  Shape strides;
  for (unsigned d = 0; d < type.rank; ++d) {
    result.shape.push_back(int64_t(take(8)));
    strides.push_back(int64_t(take(8)));
  }
  uint64_t span = type.isShaped ? take(8) : size;
  StringRef memory = bytes.take_front(span);
  bytes = bytes.substr(span);
  // A result this large must have the wrong shape, so its elements are not
  // read.
  if (numElements(result.shape) <= maxElements)
    forEachIndex(result.shape, [&](Indices point) {
      uint64_t position = offset;
      for (auto [index, stride] : llvm::zip_equal(point, strides))
        position += uint64_t(index) * stride;
      result.elements.push_back(
          Element::fromBits(result.type, wordAt(memory, position, size)));
    });
  return isWhole ? std::optional(result) : std::nullopt;
}

/// Runs `mlir-runner` on `lowered`. `caller` is the text of `@misfold_run`,
/// with the globals and declarations that it needs.
static Expected<ProgramResult> runRunner(const CompilerSet &compilers,
                                         const Command &flags, ModuleOp lowered,
                                         StringRef caller) {
  const Toolchain &toolchain = compilers.toolchain();
  double limit = crashContext().timeLimit;
  Command command = {toolchain.runner(), "-e", "misfold_run",
                     "-entry-point-result=void",
                     "-shared-libs=" + toolchain.runnerUtils()};
  llvm::append_range(command, flags);
  return runProgram(
      command, compilers.forLowering().respell(printProgram(lowered, caller)),
      limit > 0 ? RunOptions{overheadSeconds + limit} : RunOptions());
}

Expected<ObjectCode> generateWithRunner(const CompilerSet &compilers,
                                        const Codegen &codegen,
                                        ModuleOp lowered, StringRef entry) {
  auto file = TemporaryFile::create("");
  if (!file)
    return file.takeError();
  Command flags = codegen.runnerFlags();
  flags.insert(flags.end(), {"--dump-object-file",
                             "--object-filename=" + (*file)->path().str()});
  Expected<ProgramResult> result = runRunner(
      compilers, flags, lowered, "llvm.func @misfold_run() { llvm.return }\n");
  if (!result)
    return result.takeError();
  if (std::optional<Failure> death = failureOf(*result))
    return llvm::make_error<RunnerDeath>(*death);
  if (result->status != 0)
    return makeError("the runner declined: " + result->complaint());
  return ObjectCode{(*file)->read(), "_mlir_" + entry.str()};
}

Expected<std::vector<Outcome>> runWithRunner(const CompilerSet &compilers,
                                             const Codegen &codegen,
                                             ModuleOp lowered, StringRef entry,
                                             const Signature &signature,
                                             ArrayRef<Tensors> inputSets) {
  auto callee = lowered.lookupSymbol<LLVM::LLVMFuncOp>(entry);
  if (!callee)
    return makeError("the lowering leaves no @" + entry);
  CallerWriter caller(callee, signature);
  for (const Tensors &inputs : inputSets)
    caller.call(inputs);

  crashContext().enter(compiledCode);
  Expected<ProgramResult> result =
      runRunner(compilers, codegen.runnerFlags(), lowered, caller.str());
  if (!result)
    return result.takeError();
  if (std::optional<Failure> death = failureOf(*result))
    return std::vector(inputSets.size(), Outcome{{}, death});
  if (result->status != 0)
    return makeError("the runner declined: " + result->complaint());

  StringRef bytes = result->output;
  std::vector<Outcome> outcomes(inputSets.size());
  for (Outcome &outcome : outcomes)
    for (ValueType type : signature.results) {
      if (std::optional<Tensor> output = readResult(bytes, type))
        outcome.outputs.push_back(std::move(*output));
      else
        outcome.failure = {Verdict::Crash,
                           "a result lies outside the program's memory"};
    }
  return outcomes;
}

} // namespace misfold
