//===- Expectation.cpp - What a case must give ----------------------------===//

#include "oracles/judge/Expectation.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/values/Compare.h"
#include "oracles/evaluator/Evaluator.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace misfold {

Expectation::Expectation(const Case &testCase, const Profile &profile)
    : source(&testCase), allowed(profile), original(*testCase.module),
      entry(testCase.entry) {
  // Even one that the evaluator never meets could make compiled code do
  // anything.
  if (usesDialect(original, "llvm")) {
    firstFailure = {Verdict::Unsupported, "it has ops of the llvm dialect"};
    return;
  }
  for (auto [number, arguments] : llvm::enumerate(testCase.inputSets)) {
    Outcome outcome =
        evaluateExpected(*testCase.module, entry, arguments, profile);
    if (!outcome.failure) {
      inputs.push_back(arguments);
      expected.push_back(std::move(outcome.outputs));
      numbers.push_back(number);
    } else if (!firstFailure) {
      firstFailure = outcome.failure;
    }
  }
  if (!inputs.empty())
    firstFailure.reset();
  else if (!firstFailure)
    firstFailure = {Verdict::Unsupported, "there are no inputs"};
}

void Expectation::allow(const Profile &more) {
  if (allowed.join(more) != allowed)
    *this = Expectation(*source, allowed.join(more));
}

/// Whether passes have left the results of the entry what they were, but for
/// tensors that have become memrefs.
static bool hasSameResults(const Tensors &expected, const Tensors &actual) {
  auto results = [](const Tensors &outputs) {
    return llvm::make_filter_range(
        outputs, [](const Tensor &output) { return output.name.empty(); });
  };
  return llvm::equal(results(expected), results(actual),
                     [](auto &a, auto &b) { return a.type == b.type; });
}

/// How `outputs` differ from the buffers that a kernel is only to read. Those
/// are not among the `expected`, where they would pass for information.
static std::optional<Mismatch> findStrayStore(const Tensors &inputs,
                                              const Tensors &expected,
                                              const Tensors &outputs) {
  for (auto [number, input] : llvm::enumerate(inputs)) {
    std::string name = formatv("argument {0}", number);
    auto output = std::ranges::find(outputs, name, &Tensor::name);
    if (output == outputs.end() || output->type != input.type ||
        std::ranges::count(expected, name, &Tensor::name) != 0)
      continue;
    Tensors kept = {input};
    kept.front().name = name;
    if (std::optional<Mismatch> mismatch = findMismatch(kept, {*output}))
      return mismatch;
  }
  return std::nullopt;
}

/// Whether a pass may take away the global that has been `left` so: it is
/// private, and the next call would find it as the first did.
static bool isDispensable(ModuleOp original, const Tensor &left) {
  auto global = original.lookupSymbol<mlir::memref::GlobalOp>(
      left.name.substr(globalPrefix.size()));
  std::optional<Tensor> initial = toTensor(global.getInitialValueAttr());
  return !global.isPublic() && initial && initial->elements == left.elements;
}

/// Puts the globals among `outputs` in the order of `expected`. Returns the
/// name of one that cannot be compared, since the passes have removed or
/// reshaped it.
static std::optional<std::string>
alignGlobals(ModuleOp original, const Tensors &expected, Tensors &outputs) {
  auto isGlobal = [](const Tensor &x) {
    return x.name.starts_with(globalPrefix);
  };
  Tensors globals;
  for (const Tensor &wanted : llvm::make_filter_range(expected, isGlobal)) {
    auto found = std::ranges::find(outputs, wanted.name, &Tensor::name);
    if (found != outputs.end() && found->type == wanted.type &&
        found->shape == wanted.shape) {
      globals.push_back(*found);
      continue;
    }
    if (!isDispensable(original, wanted))
      return wanted.name;
    globals.push_back(wanted);
  }
  std::erase_if(outputs, isGlobal);
  size_t position = llvm::find_if(expected, isGlobal) - expected.begin();
  outputs.insert(outputs.begin() + std::min(position, outputs.size()),
                 globals.begin(), globals.end());
  return std::nullopt;
}

/// ", when arguments 0, 2 are one buffer", if `inputs` say so.
static std::string describeSharing(const Tensors &inputs) {
  std::vector<std::string> numbers;
  for (auto [number, input] : llvm::enumerate(inputs))
    if (!input.name.empty())
      numbers.push_back(std::to_string(number));
  return numbers.size() < 2 ? ""
                            : ", when arguments " + llvm::join(numbers, ", ") +
                                  " are one buffer (none is llvm.noalias)";
}

Judgement Expectation::compare(std::vector<Outcome> outcomes) const {
  if (firstFailure)
    return Judgement::of(*firstFailure);
  for (auto [run, wanted, outcome] : llvm::enumerate(expected, outcomes)) {
    if (isKernel(source->function()))
      if (auto stray = findStrayStore(inputs[run], wanted, outcome.outputs))
        return {.verdict = Verdict::WrongResult,
                .reason = stray->description,
                .inputSet = numbers[run],
                .launches = outcome.launches.value_or(0),
                .elements = stray->elements};
    // What is left in a tensor that has become a memref is of no matter.
    std::erase_if(outcome.outputs, [&](const Tensor &output) {
      return !output.name.empty() && !StringRef(output.name).contains("call") &&
             std::ranges::count(wanted, output.name, &Tensor::name) == 0;
    });
    if (!outcome.failure && !hasSameResults(wanted, outcome.outputs))
      return {Verdict::Unsupported,
              "the passes change what @" + entry + " returns"};
    if (!outcome.failure)
      if (auto changed = alignGlobals(original, wanted, outcome.outputs))
        return {Verdict::Unsupported,
                "the passes remove or reshape the " + *changed};
  }
  Comparison comparison = compareOutcomes(expected, outcomes);
  if (comparison.verdict == Verdict::WrongResult)
    comparison.reason += describeSharing(inputs[comparison.run]);
  return {.verdict = comparison.verdict,
          .reason = comparison.reason,
          .culprit = {.op = comparison.op},
          .inputSet = numbers[comparison.run],
          .onlyUndefined = comparison.onlyUndefined,
          .launches = comparison.launches,
          .symptom = comparison.hasRunOnDevice ? comparison.symptom() : "",
          .elements = comparison.elements};
}

Judgement Expectation::compare(ModuleOp rewritten) const {
  std::vector<Outcome> outcomes;
  outcomes.reserve(inputs.size());
  for (const Tensors &arguments : inputs)
    outcomes.push_back(
        evaluateRewritten(original, rewritten, entry, arguments));
  return compare(std::move(outcomes));
}

} // namespace misfold
