//===- ToolTracing.cpp - Snapshots from a tool, by debug counters ---------===//
//
// A tool cannot be watched from inside. But its debug counter stops it after
// any number of attempts at patterns, and its action log names each attempt.
//
//===----------------------------------------------------------------------===//

#include "compiler/linked/Patterns.h"
#include "compiler/tool/ToolCompiler.h"

namespace misfold {

/// The name of the op that `text` prints: `%0 = arith.addi %1, ...`.
static std::string nameOfPrinted(StringRef text) {
  if (text.starts_with("%"))
    text = text.split(" = ").second;
  std::string name = text.ltrim('"')
                         .take_while([](char c) {
                           return llvm::isAlnum(c) || c == '.' || c == '_';
                         })
                         .str();
  return StringRef(name).contains('.') ? name : "func." + name;
}

ToolCompiler::ActionLog ToolCompiler::logActions(const Step &step,
                                                 ModuleOp module) const {
  Request asked = request(step, module);
  std::string output = launch({pipelineFlag(asked.pipeline),
                               "--log-actions-to=-", "-o", "/dev/null"},
                              asked.input, {.isUnbuffered = true})
                           .output;
  ActionLog log{
      .ranGreedyDriver = StringRef(output).contains("GreedyPatternRewrite"),
      .ranConversion = StringRef(output).contains("apply-conversion")};
  for (StringRef line : llvm::split(output, '\n')) {
    // Action `apply-pattern pattern: {anonymous}::Name<T> (%0 = dialect.op ...
    StringRef rest = line.split("`apply-pattern pattern: ").second;
    if (rest.empty())
      continue;
    size_t end = rest.find(" (");
    while (end != StringRef::npos && rest.substr(end).starts_with(" (anonym"))
      end = rest.find(" (", end + 1);
    StringRef pattern = patternClassName(rest.take_front(end));
    std::string op = nameOfPrinted(rest.substr(end).substr(2));
    log.attempts.push_back(
        {.pattern = pattern.empty() ? unnamedPattern : pattern.str(),
         .op = StringRef(respellForLinked(op + " ")).rtrim().str()});
  }
  return log;
}

TraceResult ToolCompiler::trace(const Step &step, ModuleOp module,
                                SnapshotJudge judge) {
  OwningOpRef<ModuleOp> before = module.clone();
  TraceResult result{run(step, module)};
  auto showEnd = [&](size_t position, const Culprit &rewrite) {
    return judge(
        {position, rewrite, result.failure ? nullptr : module, result.failure});
  };
  Verdict atEnd = showEnd(SIZE_MAX, {});
  // Each run of a bisection would wait for the timeout again.
  if (!isFinding(atEnd) || atEnd == Verdict::Timeout)
    return result;

  Step nested = llvm::cantFail(nest(step));
  ActionLog log = logActions(nested, *before);
  if (log.attempts.empty() && !log.ranGreedyDriver)
    return result;
  auto showAfter = [&](size_t attempts, const Culprit &rewrite) {
    OwningOpRef<ModuleOp> copy = before->clone();
    Request asked = request(nested, *copy);
    asked.attempts = attempts;
    std::optional<Failure> failure =
        apply(asked, nested, ask(asked, nested), *copy);
    return judge({attempts, rewrite, failure ? nullptr : *copy, failure});
  };

  // The counter does not stop folds, so with no patterns only the folds run.
  Verdict atStart =
      showAfter(0, {.pattern = log.ranGreedyDriver ? foldRewrite : ""});
  // A conversion that is stopped halfway fails, whatever its patterns did.
  if (isFinding(atStart) || log.attempts.empty() || log.ranConversion ||
      (atStart == Verdict::Unsupported && !log.ranGreedyDriver))
    return result;

  size_t right = 0, wrong = log.attempts.size();
  showEnd(wrong, log.attempts.back());
  while (wrong - right > 1) {
    size_t middle = (right + wrong) / 2;
    (isFinding(showAfter(middle, log.attempts[middle - 1])) ? wrong : right) =
        middle;
  }
  return result;
}

} // namespace misfold
