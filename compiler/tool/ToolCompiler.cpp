//===- ToolCompiler.cpp - An opt tool of any version, as a subprocess -----===//

#include "compiler/tool/ToolCompiler.h"

#include "compiler/linked/RoundTrip.h"
#include "compiler/tool/ToolFailure.h"
#include "ir/case/CaseFile.h"
#include "ir/verdict/CrashContext.h"

namespace misfold {

/// The time that a tool gets to start, parse and print, on top of that for its
/// passes.
static constexpr double overheadSeconds = 2;
/// How many answers are kept. All the steps of a batch of cases fit in this.
static constexpr size_t maxAnswers = 2000;
static constexpr llvm::StringLiteral separator = "// -----\n";

ProgramResult ToolCompiler::launch(const Command &flags, StringRef input,
                                   RunOptions options) const {
  Command whole = command;
  // No hex constants, because versions differ in how they pack i1 into them.
  whole.insert(whole.end(),
               {"--mlir-disable-threading", "--mlir-print-local-scope",
                "--mlir-print-elementsattrs-with-hex-if-larger=-1"});
  llvm::append_range(whole, flags);
  options.megabytes = megabytes;
  // The tool has been found before, so a failure to start it is a problem of
  // the machine, and not a verdict.
  Expected<ProgramResult> result = runProgram(whole, input, options);
  if (!result)
    llvm::reportFatalUsageError(result.takeError());
  return std::move(*result);
}

RunOptions ToolCompiler::limitsFor(size_t steps) {
  double limit = crashContext().timeLimit;
  return limit > 0 ? RunOptions{overheadSeconds + limit * double(steps)}
                   : RunOptions();
}

/// Runs the tool on all of `chunks` with `--split-input-file`, and starts it
/// again after a chunk that kills it. The output of a chunk that fails is
/// empty.
std::vector<std::string> ToolCompiler::runChunks(ArrayRef<std::string> chunks,
                                                 const Command &flags) const {
  Command all = flags;
  all.emplace_back("--split-input-file");
  // Unbuffered, the output shows which chunk the tool died on.
  RunOptions options = limitsFor(4);
  options.isUnbuffered = true;
  std::vector<std::string> outputs;
  for (int deaths = 0; outputs.size() < chunks.size() && deaths < 8; ++deaths) {
    ArrayRef<std::string> rest = chunks.drop_front(outputs.size());
    ProgramResult result =
        launch(all, llvm::join(rest, "\n" + separator.str()), options);
    SmallVector<StringRef> parts;
    StringRef(result.output).split(parts, separator);
    // A sanitizer may report on a chunk and go on, or report only at exit, so
    // none of the outputs can be trusted.
    if (failureOf(result) && result.status >= 0 && result.status < 128)
      break;
    if (failureOf(result))
      parts.back() = "";
    if (failureOf(result) ? parts.size() > rest.size()
                          : parts.size() != rest.size())
      break;
    for (StringRef part : parts)
      outputs.push_back(part.trim().str());
  }
  outputs.resize(chunks.size());
  return outputs;
}

ToolCompiler::Request ToolCompiler::request(ArrayRef<Step> steps,
                                            ModuleOp module) const {
  return {toPipeline(withScriptsRemoved(steps.vec())),
          respell(printProgram(module, scriptModule(steps.vec())))};
}

void ToolCompiler::remember(const Request &request, Answer answer) {
  auto [entry, isNew] = answers.emplace(request, std::move(answer));
  if (isNew)
    answersByAge.push_back(entry);
  if (answersByAge.size() > maxAnswers) {
    answers.erase(answersByAge.front());
    answersByAge.pop_front();
  }
}

void ToolCompiler::prefetch(ArrayRef<std::pair<ModuleOp, Recipe>> batch) {
  // Each chunk is written as a crash reproducer, so that it can have a pipeline
  // of its own.
  std::vector<Request> requests;
  std::vector<std::string> chunks;
  for (const auto &[module, steps] : batch) {
    std::optional<Recipe> nested = llvm::expectedToOptional(nestAll(steps));
    if (!nested || nested->empty())
      continue;
    const Request &next = requests.emplace_back(request(*nested, module));
    llvm::raw_string_ostream os(chunks.emplace_back(next.second));
    os << "{-# external_resources: {mlir_reproducer: {pipeline: \"";
    llvm::printEscapedString(next.first, os);
    os << "\", disable_threading: true, verify_each: true}} #-}";
  }

  for (auto [asked, output] :
       llvm::zip_equal(requests, runChunks(chunks, {"--run-reproducer"})))
    if (!output.empty())
      remember(asked, output);
}

Failure ToolCompiler::rejectedByVerifier(const ProgramResult &result) const {
  Failure failure = invalidIR(result.complaint());
  // Signatures use the linked MLIR's name for an op that has been renamed.
  failure.invalidOp = invalidIR(respellForLinked(failure.reason)).invalidOp;
  return failure;
}

/// Runs the tool again, in other ways, to find out why it has failed on
/// `input`.
Failure ToolCompiler::explain(const ProgramResult &result, Command flags,
                              StringRef input, ArrayRef<Step> steps) const {
  std::optional<Failure> death = failureOf(result);
  RunOptions limits = limitsFor(steps.size());
  // The tool exits with 1 both if a pass declines and if a pass breaks the IR.
  // Only in the second case does it get further without the verifier.
  flags.emplace_back("--verify-each=false");
  if (!death)
    if (ProgramResult unverified = launch(flags, input, limits);
        unverified.status == 0 || failureOf(unverified))
      death = rejectedByVerifier(result);
  if (ProgramResult parsed = launch({}, input, limits);
      parsed.status != 0 && !failureOf(parsed))
    return {Verdict::Unsupported,
            description.title +
                " cannot read the program: " + parsed.complaint()};
  return death.value_or(passDeclined(steps.back().name, result.complaint()));
}

/// Replaces the contents of `module` with `output`, which is what the tool has
/// printed for `flags` and `input`.
std::optional<Failure> ToolCompiler::readBack(const std::string &output,
                                              Command flags, StringRef input,
                                              ModuleOp module) const {
  if (StringRef(output).contains("<<UNKNOWN SSA VALUE>>"))
    return Failure{Verdict::InvalidIR,
                   "an op uses a value that has been erased"};
  auto parse = [&](const std::string &text) {
    return CaseFile::fromText("output", respellForLinked(text))
        .parse(*module.getContext());
  };
  Expected<OwningOpRef<ModuleOp>> parsed = parse(output);
  if (!parsed) {
    std::string reason = llvm::toString(parsed.takeError());
    // Ops of a dialect that misfold lacks are read only in the generic form.
    flags.emplace_back("--mlir-print-op-generic");
    std::string generic = launch(flags, input, {}).output;
    parsed = parse(generic);
    if (llvm::errorToBool(parsed.takeError())) {
      // If the tool rejects its own generic output, which no op's custom
      // printer or parser has a part in, then the IR is invalid.
      if (ProgramResult again = launch({}, generic, limitsFor(1));
          again.status == 1 &&
          StringRef(generic).starts_with("\"builtin.module"))
        return rejectedByVerifier(again);
      return Failure{Verdict::Unsupported, "misfold cannot read what " +
                                               description.title +
                                               " prints: " + reason};
    }
  }
  if (printProgram(**parsed) != printProgram(module)) {
    module.getBodyRegion().takeBody((*parsed)->getBodyRegion());
    module->setAttrs((**parsed)->getAttrDictionary());
  }
  return std::nullopt;
}

std::optional<Failure> ToolCompiler::runNested(ArrayRef<Step> steps,
                                               ModuleOp module,
                                               std::optional<size_t> attempts) {
  Request asked = request(steps, module);
  const auto &[pipeline, input] = asked;
  Command flags = {pipelineFlag(pipeline)};
  if (attempts)
    flags.push_back(formatv("--mlir-debug-counter=apply-pattern-skip=0,"
                            "apply-pattern-count={0}",
                            *attempts));

  auto known = attempts ? answers.end() : answers.find(asked);
  Answer answer;
  if (known != answers.end())
    answer = known->second;
  else if (ProgramResult result = launch(flags, input, limitsFor(steps.size()));
           result.status == 0 && !failureOf(result))
    answer = std::move(result.output);
  else
    answer = explain(result, flags, input, steps);

  const auto *failure = std::get_if<Failure>(&answer);
  // A timeout is not remembered, because it is retried with more time.
  if (!attempts && (!failure || failure->verdict != Verdict::Timeout))
    remember(asked, answer);
  return failure
             ? *failure
             : readBack(std::get<std::string>(answer), flags, input, module);
}

std::optional<Failure> ToolCompiler::run(const Step &step, ModuleOp module) {
  if (isRoundTrip(step))
    return Failure{Verdict::Unsupported,
                   step.name + " is only for the linked MLIR"};
  Expected<Step> nested = nest(step);
  if (!nested)
    return Failure{Verdict::Unsupported, llvm::toString(nested.takeError())};
  return runNested(*nested, module);
}

bool ToolCompiler::runTogether(ArrayRef<Step> steps, ModuleOp module) {
  std::optional<Recipe> nested = llvm::expectedToOptional(nestAll(steps));
  return nested && !runNested(*nested, module);
}

} // namespace misfold
