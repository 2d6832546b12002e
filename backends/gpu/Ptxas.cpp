//===- Ptxas.cpp - Validate PTX with NVIDIA's assembler -------------------===//

#include "backends/gpu/Ptxas.h"
#include "support/io/Files.h"
#include "support/process/Subprocess.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace misfold {

static constexpr unsigned ptxasSeconds = 120;

/// Parts of the ptxas errors that mean an old ptxas or a resource limit, and
/// not invalid PTX.
static constexpr StringLiteral limitMessages[] = {
    "Unsupported .version", "is not defined for option", "uses too much"};

std::vector<std::string> ptxOf(ModuleOp lowered) {
  std::vector<std::string> modules;
  for (auto binary : lowered.getOps<gpu::BinaryOp>())
    if (auto object = cast<gpu::ObjectAttr>(binary.getObjects()[0]);
        object.getFormat() == gpu::CompilationTarget::Assembly)
      modules.push_back(object.getObject().getValue().rtrim('\0').str());
  return modules;
}

static StringRef chipOf(StringRef ptx) {
  return ptx.split(".target ").second.take_while([](char c) {
    return llvm::isAlnum(c) || c == '_';
  });
}

static Expected<ProgramResult> run(StringRef ptxas,
                                   ArrayRef<std::string> modules) {
  // Only acceptance matters, so skip optimisation and discard the output.
  std::vector<std::string> command = {ptxas.str(), "-O0", "-o", "/dev/null",
                                      "-arch=" + chipOf(modules.front()).str()};
  std::vector<std::unique_ptr<TemporaryFile>> files;
  for (const std::string &ptx : modules) {
    if (Error error = TemporaryFile::create(ptx).moveInto(files.emplace_back()))
      return error;
    command.push_back(files.back()->path().str());
  }
  return runProgram(command, "", {ptxasSeconds});
}

/// Turns the first error of ptxas into a Failure. The error has the form "ptxas
/// FILE, line 12; error : MESSAGE".
static Failure parsePtxasError(const ProgramResult &result, StringRef ptx) {
  StringRef complaint = result.errors;
  for (StringRef line : llvm::split(complaint, '\n')) {
    if (line.contains("error") || line.contains("fatal")) {
      complaint = line;
      break;
    }
  }
  Failure failure{
      Verdict::InvalidIR,
      "ptxas rejects the PTX: " + complaint.split(": ").second.str(), "ptxas"};
  if (result.status < 0)
    return {Verdict::Unsupported, "ptxas crashed or timed out"};
  if (llvm::any_of(limitMessages,
                   [&](StringRef text) { return complaint.contains(text); }))
    return {Verdict::Unsupported, "the PTX is past the limits of this ptxas: " +
                                      complaint.split(": ").second.str()};

  // Add the opcode on the rejected line to the signature, so that rejections of
  // different instructions count as different findings.
  size_t number = 0;
  auto lines = llvm::to_vector(llvm::split(ptx, '\n'));
  if (!complaint.split(", line ").second.consumeInteger(10, number) &&
      number - 1 < lines.size()) {
    StringRef line = lines[number - 1].trim();
    failure.op += " " + llvm::getToken(line).first.str();
  }
  return failure;
}

Expected<std::optional<Failure>> assemble(StringRef ptxas,
                                          ArrayRef<std::string> modules) {
  // Starting ptxas costs as much as assembling several kernels, so first try
  // all modules in one run, with kernels renamed to keep their names distinct.
  // If that fails, run each module alone to find the bad one.
  std::vector<std::string> renamed = modules;
  for (auto [number, ptx] : llvm::enumerate(renamed))
    for (size_t at = 0; (at = ptx.find(".entry ", at)) != std::string::npos;)
      ptx.insert(at += strlen(".entry "), formatv("m{0}_", number));
  if (renamed.size() > 1) {
    Expected<ProgramResult> result = run(ptxas, renamed);
    if (!result)
      return result.takeError();
    if (result->status == 0)
      return std::nullopt;
  }

  for (const std::string &ptx : modules) {
    Expected<ProgramResult> result = run(ptxas, ptx);
    if (!result)
      return result.takeError();
    if (result->status != 0)
      return parsePtxasError(*result, ptx);
  }
  return std::nullopt;
}

} // namespace misfold
