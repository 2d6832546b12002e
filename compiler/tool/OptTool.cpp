//===- OptTool.cpp - An mlir-opt of any version, as a subprocess ----------===//

#include "compiler/tool/OptTool.h"

#include "compiler/linked/Patterns.h"

#include "compiler/isolation/CrashContext.h"
#include "compiler/tool/ToolFailure.h"
#include "ir/case/CaseFile.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace misfold {

/// Beside the time for its passes: to start, to parse and to print.
static constexpr double overheadSeconds = 2;
/// Far more than a batch has.
static constexpr size_t maxAnswers = 2000;
static constexpr llvm::StringLiteral separator = "// -----\n";

ProgramResult OptTool::run(const Command &flags, StringRef input,
                           RunOptions options) const {
  Command whole = command;
  // Versions differ in how they pack an i1 into hex.
  whole.insert(whole.end(),
               {"--mlir-disable-threading", "--mlir-print-local-scope",
                "--mlir-print-elementsattrs-with-hex-if-larger=-1"});
  llvm::append_range(whole, flags);
  options.megabytes = megabytes;
  // The tool has run before, so it is the machine that fails.
  Expected<ProgramResult> result = runProgram(whole, input, options);
  if (!result)
    llvm::reportFatalUsageError(result.takeError());
  return std::move(*result);
}

RunOptions OptTool::limitsFor(size_t steps) const {
  double limit = crashContext().timeLimit;
  return limit > 0 ? RunOptions{overheadSeconds + limit * double(steps)}
                   : RunOptions();
}

/// The output for each of `chunks`; empty where there is none.
std::vector<std::string> OptTool::runChunks(ArrayRef<std::string> chunks,
                                            const Command &flags) const {
  Command all = flags;
  all.emplace_back("--split-input-file");
  // With no buffer, the outputs show how far it came before it died.
  RunOptions options = limitsFor(4);
  options.isUnbuffered = true;
  std::vector<std::string> outputs;
  for (int deaths = 0; outputs.size() < chunks.size() && deaths < 8; ++deaths) {
    ArrayRef<std::string> rest = chunks.drop_front(outputs.size());
    ProgramResult result =
        run(all, llvm::join(rest, "\n" + separator.str()), options);
    SmallVector<StringRef> parts;
    StringRef(result.output).split(parts, separator);
    // A sanitizer may report on any chunk and go on, or report at the exit.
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

Expected<std::unique_ptr<OptTool>>
OptTool::probe(const std::string &path, ArrayRef<std::string> plugins) {
  auto tool = std::make_unique<OptTool>();
  tool->command = {path};
  for (const std::string &plugin : plugins)
    tool->command.push_back("--load-pass-plugin=" + plugin);

  RunOptions brief{/*seconds=*/10};
  StringRef sample = "func.func private @probe()";
  ProgramResult result = tool->run({}, sample, brief);
  // A build with a sanitizer maps terabytes, and cannot start under a limit.
  if (result.status != 0 && !result.timedOut) {
    tool->megabytes = 0;
    result = tool->run({}, sample, brief);
  }
  if (StringRef(result.errors).contains("Failed to load passes"))
    return makeError(path + ": " + result.complaint());
  if (result.status != 0 || !StringRef(result.output).contains(sample))
    return makeError(path + " does not act as mlir-opt does: " +
                     (failureOf(result)    ? failureOf(result)->reason
                      : result.status != 0 ? result.complaint()
                                           : "it does not print its input"));

  tool->name = llvm::sys::path::filename(path);
  std::string text = tool->run({"--version"}, "", brief).output;
  if (SmallVector<StringRef> groups;
      llvm::Regex("LLVM version ([0-9][^ \n]*)").match(text, &groups))
    tool->name += " " + groups[1].str();
  text = tool->run({"--show-dialects"}, "", brief).output;
  SmallVector<StringRef> names;
  llvm::SplitString(StringRef(text).split(':').second, names, ", \n");
  tool->dialects.insert_range(names);

  std::vector<std::string> samples;
  for (const Spelling &spelling : allSpellings())
    samples.insert(samples.end(), {spelling.sample.str(),
                                   spelling.toTheirs.apply(spelling.sample)});
  samples.push_back(transposedMatmulSample.str());
  std::vector<bool> isRead = tool->reads(samples);
  tool->hasTransposedMatmuls = isRead.back();
  for (auto [i, spelling] : llvm::enumerate(allSpellings()))
    if (!isRead[2 * i] && isRead[2 * i + 1])
      tool->spellings.push_back(&spelling);
  return tool;
}

static std::string pipelineFlag(StringRef pipeline) {
  return "--pass-pipeline=" + pipeline.str();
}

Expected<Step> OptTool::nest(const Step &step) {
  if (auto known = nested.find(step.pipelineElement()); known != nested.end())
    return known->second;

  Step placed = step;
  if (auto known = anchors.find(step.name); known != anchors.end()) {
    placed.anchors = known->second;
    return placed;
  }
  for (bool mayNest : {true, false}) {
    std::string errors =
        run({pipelineFlag(toPipeline({placed}))}, "", limitsFor(1)).errors;
    StringRef anchor = StringRef(errors).split("restricted to '").second;
    if (mayNest && !anchor.empty()) {
      placed.anchors.push_back(anchor.split('\'').first.str());
      continue;
    }
    if (StringRef(errors).contains("does not refer to a registered pass"))
      return makeError(name + " has no pass '" + step.name + "'");
    if (StringRef(errors).contains("failed to add `"))
      return makeError(formatv("pass '{0}' of {1} rejects the options '{2}'",
                               step.name, name, step.options));
    break;
  }
  return nested[step.pipelineElement()] = placed;
}

std::vector<std::string> OptTool::lacks(ArrayRef<Step> passes) {
  if (passes.empty() ||
      run({pipelineFlag(toPipeline(passes))}, "", limitsFor(passes.size()))
              .status == 0) {
    for (const Step &pass : passes)
      anchors[pass.name] = pass.anchors;
    return {};
  }
  if (passes.size() > 1) {
    std::vector<std::string> all = lacks(passes.take_front(passes.size() / 2));
    llvm::append_range(all, lacks(passes.drop_front(passes.size() / 2)));
    return all;
  }
  const std::string &pass = passes.front().name;
  std::optional<Step> placed = llvm::expectedToOptional(nest({pass}));
  if (!placed)
    return {pass};
  anchors[pass] = placed->anchors;
  return {};
}

Recipe OptTool::expand(StringRef pipeline) const {
  auto dump = [&](StringRef passes) {
    std::string text =
        run({"--dump-pass-pipeline", pipelineFlag(passes)}, "", {}).errors;
    return llvm::expectedToOptional(
               parseRecipe(StringRef(text).split(":\n").second))
        .value_or(Recipe());
  };
  Recipe steps = dump(("builtin.module(" + pipeline + ")").str()), bare = steps;
  for (Step &step : bare)
    step.options.clear();
  for (auto [step, usual] : llvm::zip(steps, dump(toPipeline(bare))))
    if (step.options == usual.options)
      step.options.clear();
  return steps;
}

std::string OptTool::toTheirs(std::string text) const {
  for (const Spelling *spelling : spellings)
    text = spelling->toTheirs.apply(text);
  return hasTransposedMatmuls
             ? respellMatmuls(std::move(text), /*toTheirs=*/true)
             : text;
}

std::string OptTool::toOurs(std::string text) const {
  for (const Spelling *spelling : spellings)
    text = spelling->toOurs.apply(text);
  return replaceRemovedOps(std::move(text));
}

std::vector<bool> OptTool::reads(ArrayRef<std::string> programs) const {
  std::vector<std::string> chunks;
  for (const std::string &program : programs)
    chunks.push_back(toTheirs(program));
  std::vector<bool> isRead;
  for (const std::string &output : runChunks(chunks, {}))
    isRead.push_back(!output.empty());
  return isRead;
}

Expected<std::string> OptTool::translate(StringRef text, bool isGeneric) const {
  Command flags = {"--mlir-print-debuginfo", "--allow-unregistered-dialect"};
  if (isGeneric)
    flags.emplace_back("--mlir-print-op-generic");
  ProgramResult result = run(flags, text, {});
  if (std::string newer = withAttentionProperties(text);
      result.status == 1 && newer != text &&
      StringRef(result.errors).contains("properties dictionary"))
    result = run(flags, newer, {});
  if (result.status == 0)
    return toOurs(result.output);
  if (failureOf(result))
    return makeError("1:1: " + name + " " + failureOf(result)->reason);
  StringRef place = StringRef(result.errors).split(" error: ").first;
  return makeError((place.consume_front("<stdin>:") ? place : "1:1:") + " " +
                   result.complaint());
}

std::optional<std::string> OptTool::reprint(StringRef text) const {
  ProgramResult result = run({}, toTheirs(text.str()), {});
  return result.status == 0 ? std::optional(result.output) : std::nullopt;
}

OptTool::Request OptTool::request(ArrayRef<Step> steps, ModuleOp module) const {
  return {toPipeline(withScriptsRemoved(steps.vec())),
          toTheirs(printProgram(module, scriptModule(steps.vec())))};
}

void OptTool::runBatch(ArrayRef<std::pair<ModuleOp, Recipe>> batch) {
  // As a reproducer, each chunk brings its own pipeline.
  std::vector<Request> requests;
  std::vector<std::string> chunks;
  for (const auto &[module, steps] : batch) {
    const Request &next = requests.emplace_back(request(steps, module));
    llvm::raw_string_ostream os(chunks.emplace_back(next.second));
    os << "{-# external_resources: {mlir_reproducer: {pipeline: \"";
    llvm::printEscapedString(next.first, os);
    os << "\", disable_threading: true, verify_each: true}} #-}";
  }

  for (auto [asked, output] :
       llvm::zip_equal(requests, runChunks(chunks, {"--run-reproducer"})))
    if (!output.empty())
      answers[asked] = output;
}

/// Why the tool has failed on `input`.
Failure OptTool::explain(const ProgramResult &result, Command flags,
                         StringRef input, ArrayRef<Step> steps) const {
  std::optional<Failure> death = failureOf(result);
  RunOptions limits = limitsFor(steps.size());
  // A pass that declines and one that breaks the IR both exit with 1.
  flags.emplace_back("--verify-each=false");
  if (!death)
    if (ProgramResult unverified = run(flags, input, limits);
        unverified.status == 0 || failureOf(unverified))
      death = Failure{Verdict::InvalidIR, result.complaint()};
  if (ProgramResult parsed = run({}, input, limits);
      parsed.status != 0 && !failureOf(parsed))
    return {Verdict::Unsupported,
            name + " cannot read the program: " + parsed.complaint()};
  return death.value_or(
      Failure{Verdict::Unsupported,
              steps.back().name + " declined: " + result.complaint()});
}

/// Puts the `output` for `flags` and `input` into `module`.
std::optional<Failure> OptTool::readBack(const std::string &output,
                                         Command flags, StringRef input,
                                         ModuleOp module) const {
  if (StringRef(output).contains("<<UNKNOWN SSA VALUE>>"))
    return Failure{Verdict::InvalidIR,
                   "an op uses a value that has been erased"};
  auto parse = [&](const std::string &text) {
    return CaseFile::fromText("output", toOurs(text))
        .parse(*module.getContext());
  };
  Expected<OwningOpRef<ModuleOp>> parsed = parse(output);
  if (!parsed) {
    std::string reason = llvm::toString(parsed.takeError());
    // Ops of a dialect that misfold lacks are read only in the generic form.
    flags.emplace_back("--mlir-print-op-generic");
    std::string generic = run(flags, input, {}).output;
    parsed = parse(generic);
    if (llvm::errorToBool(parsed.takeError())) {
      // In that form, no op's own printer or parser can be the cause.
      if (ProgramResult again = run({}, generic, limitsFor(1));
          again.status == 1 &&
          StringRef(generic).starts_with("\"builtin.module"))
        return Failure{Verdict::InvalidIR, again.complaint()};
      return Failure{Verdict::Unsupported,
                     "misfold cannot read what " + name + " prints: " + reason};
    }
  }
  if (printProgram(**parsed) != printProgram(module)) {
    module.getBodyRegion().takeBody((*parsed)->getBodyRegion());
    module->setAttrs((**parsed)->getAttrDictionary());
  }
  return std::nullopt;
}

std::optional<Failure> OptTool::apply(ArrayRef<Step> steps, ModuleOp module,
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
  else if (ProgramResult result = run(flags, input, limitsFor(steps.size()));
           result.status == 0 && !failureOf(result))
    answer = std::move(result.output);
  else
    answer = explain(result, flags, input, steps);

  const auto *failure = std::get_if<Failure>(&answer);
  if (answers.size() > maxAnswers)
    forget();
  // Blame asks again for each step; and for one that timed out, with more time.
  if (!attempts && (!failure || failure->verdict != Verdict::Timeout))
    answers.emplace(asked, answer);
  return failure
             ? *failure
             : readBack(std::get<std::string>(answer), flags, input, module);
}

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

OptTool::Log OptTool::log(const Step &step, ModuleOp module) const {
  auto [pipeline, input] = request(step, module);
  std::string output =
      run({pipelineFlag(pipeline), "--log-actions-to=-", "-o", "/dev/null"},
          input, {.isUnbuffered = true})
          .output;
  Log log{.mayHaveFolded = StringRef(output).contains("GreedyPatternRewrite"),
          .isConversion = StringRef(output).contains("apply-conversion")};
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
        {.pattern = pattern.empty() ? "unnamed pattern" : pattern.str(),
         .op = StringRef(toOurs(op + " ")).rtrim().str()});
  }
  return log;
}

} // namespace misfold
