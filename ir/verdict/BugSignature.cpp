//===- BugSignature.cpp - The name of a bug -------------------------------===//

#include "ir/verdict/BugSignature.h"

namespace misfold {

BugSignature BugSignature::parse(StringRef text) {
  auto [word, rest] = text.split(' ');
  std::optional<Verdict> verdict = parseVerdict(word);
  if (!verdict || !isFinding(*verdict))
    return {};
  auto withPass = [&](StringRef culprit, StringRef pass) {
    auto [rewrite, op] = culprit.split(" on ");
    return BugSignature{*verdict, rewrite.str(), op.str(), pass.str()};
  };
  // The op may be a phrase from LLVM's error message, with an "in" of its own.
  auto [culprit, pass] = rest.rsplit(" in ");
  BugSignature signature = withPass(culprit, pass);
  return signature.needsPass() ? signature : withPass(rest, "");
}

std::string BugSignature::str() const {
  if (empty())
    return "";
  return nameOf(verdict) + (" " + rewrite) + (op.empty() ? "" : " on " + op) +
         (pass.empty() ? "" : " in " + pass);
}

std::string BugSignature::rewriteName() const {
  bool needsOp = rewrite == foldRewrite || rewrite == unnamedPattern;
  return needsOp ? StringRef(str()).split(' ').second.str() : rewrite;
}

bool BugSignature::isRecordedAs(const BugSignature &recorded) const {
  bool areInCode = !op.empty() && rewrite.ends_with(compiledCode) &&
                   recorded.rewrite.ends_with(compiledCode);
  return verdict == recorded.verdict &&
         (rewrite == recorded.rewrite || areInCode) && op == recorded.op &&
         (recorded.pass.empty() || pass == recorded.pass);
}

bool BugSignature::mayBeRecordedAs(const BugSignature &recorded) const {
  // The tests that 1.0 wrote have one range for all of IREE's code generation.
  if (verdict == recorded.verdict && rewrite.starts_with("iree") &&
      recorded.rewrite.starts_with("iree-flow") &&
      recorded.rewrite.ends_with(compiledCode))
    return true;
  // A test of compiled code may name no op, though blame can isolate one.
  if (verdict == recorded.verdict && rewrite == compiledCode &&
      recorded.op.empty() && recorded.rewrite.ends_with(compiledCode))
    return true;
  return isRecordedAs(recorded) ||
         (verdict == recorded.verdict && rewrite == recorded.rewrite &&
          (op.empty() || op == recorded.op));
}

} // namespace misfold
