//===- Foreign.cpp - Blame inside another project's compiler --------------===//

#include "oracles/blame/Foreign.h"

#include "compiler/ForeignCompiler.h"
#include "compiler/tool/OptTool.h"
#include "compiler/tool/Tools.h"
#include "ir/case/CaseFile.h"
#include "oracles/blame/Isolate.h"

namespace misfold {

std::string complainingOp(StringRef message) {
  size_t end = message.find("' op ");
  return message.starts_with("'") && end != StringRef::npos
             ? message.slice(1, end).str()
             : "";
}

/// "iree/canonicalize". A project's copy of one of MLIR's passes has the
/// project's patterns, and so is not to share a bucket with the original.
static std::string qualified(const Setup &setup, const std::string &pass) {
  StringRef project = nameOf(*setup.target.project());
  return pass.empty() || StringRef(pass).contains(project)
             ? pass
             : project.str() + "/" + pass;
}

/// Null if the linked MLIR cannot read it.
static OwningOpRef<ModuleOp> read(const Setup &setup,
                                  const Snapshot &snapshot) {
  if (snapshot.ir.empty())
    return nullptr;
  const OptTool *tool = optToolOf(*setup.target.project());
  return llvm::expectedToOptional(
             CaseFile::fromText(snapshot.pass,
                                tool ? tool->toOurs(snapshot.ir) : snapshot.ir)
                 .parse(setup.compiler.context()))
      .value_or(nullptr);
}

/// IREE wraps the entry in one that takes and gives opaque buffers. This gives
/// those the types of the tensors in them.
static void restoreSignature(ModuleOp module, const Case &compiled) {
  auto entry = module.lookupSymbol<mlir::FunctionOpInterface>(compiled.entry);
  mlir::FunctionOpInterface original = compiled.function();
  if (!entry || !entry.getFunctionBody().hasOneBlock() ||
      entry.getNumArguments() != original.getNumArguments() ||
      entry.getNumResults() != original.getNumResults())
    return;
  auto restore = [](ValueRange values, ArrayRef<Type> types) {
    for (auto [value, type] : llvm::zip(values, types))
      if (isa<mlir::OpaqueType>(value.getType()))
        Value(value).setType(type);
  };
  Operation &exit = entry.front().back();
  restore(entry.getArguments(), original.getArgumentTypes());
  restore(exit.getOperands(), original.getResultTypes());
  entry.setType(mlir::FunctionType::get(module.getContext(),
                                        entry.front().getArgumentTypes(),
                                        exit.getOperandTypes()));
}

/// Evaluates the IR after each pass. Undefined behaviour alone convicts none of
/// them, since a project's own ops may promise less than the evaluator takes.
static Judgement blameWrongResult(const Setup &setup, const Case &compiled,
                                  const Expectation &expectation,
                                  Judgement finding) {
  std::string firstSuspect, lastRight = printProgram(*compiled.module);
  auto rangeTo = [&](const std::string &last) {
    return firstSuspect.empty() ? last : firstSuspect + " to " + last;
  };
  for (const Snapshot &snapshot :
       setup.target.foreign()->snapshots(compiled, setup.compiler)) {
    OwningOpRef<ModuleOp> module = read(setup, snapshot);
    if (module)
      restoreSignature(*module, compiled);
    Judgement there =
        module ? expectation.compare(*module) : Judgement{Verdict::Unsupported};
    if (isFinding(there.verdict) && !there.onlyUndefined) {
      finding.culprit = {.pass = rangeTo(qualified(setup, snapshot.pass))};
      if (setup.keepsIR)
        std::tie(finding.before, finding.after) =
            std::pair(lastRight, printProgram(*module));
      return finding;
    }
    if (there.verdict == Verdict::Pass ||
        there.verdict == Verdict::Inconclusive) {
      firstSuspect.clear();
      lastRight = setup.keepsIR ? printProgram(*module) : "";
    } else if (firstSuspect.empty()) {
      firstSuspect = qualified(setup, snapshot.pass);
    }
  }
  finding.culprit.pass = rangeTo("compiled-code");
  if (finding.culprit.op.empty())
    finding.culprit.op = isolateWrongOp(setup, compiled);
  if (setup.keepsIR)
    finding.before = lastRight;
  return finding;
}

Judgement blameForeign(const Setup &setup, const Case &compiled,
                       const Expectation &expectation, Judgement finding) {
  if (!isFinding(finding.verdict) || setup.onlyReads())
    return finding;
  if (finding.verdict == Verdict::WrongResult)
    return blameWrongResult(setup, compiled, expectation, std::move(finding));
  Culprit &culprit = finding.culprit;
  culprit.pass = qualified(
      setup, setup.target.foreign()
                 ->compile(*compiled.module, compiled.tuning, setup.compiler)
                 .failingPass);
  if (culprit.pass.empty())
    culprit.pass = "compiled-code";
  else if (finding.verdict == Verdict::InvalidIR && culprit.op.empty())
    culprit.op = complainingOp(finding.reason);
  return finding;
}

} // namespace misfold
