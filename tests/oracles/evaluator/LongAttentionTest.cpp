//===- LongAttentionTest.cpp - Attention with many tokens -----------------===//
//
// On the inputs that `check` makes, the bounds must accept each legal schedule
// of an attention with hundreds or thousands of tokens, and reject each of ten
// mistakes. A model in C++ stands in for the compiled code.
//
//===----------------------------------------------------------------------===//

#include "generators/engine/Choices.h"
#include "generators/inputs/MakeInputs.h"
#include "ir/values/Compare.h"
#include "ir/values/Float.h"
#include "oracles/evaluator/Evaluator.h"
#include "tests/Support.h"

#include "gtest/gtest.h"

namespace misfold {

static constexpr int64_t numHeads = 2, headSize = 64, tileSize = 64;

/// `{0}` is the number of tokens, `{1}` the inputs' type and `{2}` the type of
/// the arithmetic. Key j is visible to query i if j <= i + `{3}`. There are
/// `{4}` queries.
static constexpr const char *longHeader = R"(
!in = tensor<2x{0}x64x{1}>
!queries = tensor<2x{4}x64x{1}>
!scores = tensor<2x{4}x{0}x{2}>
!rows = tensor<2x{4}x{2}>
!out = tensor<2x{4}x64x{2}>
!mask = tensor<{4}x{0}xi1>
!narrow = {1}
!t = {2}
#all = affine_map<(h, i, j) -> (h, i, j)>
#row = affine_map<(h, i, j) -> (h, i)>
func.func private @mask() -> !mask {{
  %ahead = arith.constant {3} : index
  %empty = tensor.empty() : !mask
  %mask = linalg.map outs(%empty : !mask) (%o: i1) {{
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %last = arith.addi %i, %ahead : index
    %isVisible = arith.cmpi ule, %j, %last : index
    linalg.yield %isVisible : i1
  }
  return %mask : !mask
}
)";

static constexpr const char *inLinalg = R"(
func.func private @softmax_op(%s: !scores) -> !scores {
  %p = linalg.softmax dimension(2) ins(%s : !scores) outs(%s : !scores) -> !scores
  return %p : !scores
}
func.func private @spelled_out(%s: !scores) -> !scores {
  %zero = arith.constant dense<0.0> : !rows
  %low = arith.constant dense<-6.0e4> : !rows
  %max = linalg.reduce { arith.maximumf } ins(%s : !scores) outs(%low : !rows) dimensions = [2]
  %e = linalg.generic {indexing_maps = [#row, #all], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%max : !rows) outs(%s : !scores) {
  ^bb0(%m: !t, %x: !t):
    %d = arith.subf %x, %m : !t
    %y = math.exp %d : !t
    linalg.yield %y : !t
  } -> !scores
  %sum = linalg.reduce { arith.addf } ins(%e : !scores) outs(%zero : !rows) dimensions = [2]
  %p = linalg.generic {indexing_maps = [#row, #all], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sum : !rows) outs(%e : !scores) {
  ^bb0(%l: !t, %x: !t):
    %y = arith.divf %x, %l : !t
    linalg.yield %y : !t
  } -> !scores
  return %p : !scores
}
func.func @kernel(%q: !queries, %k: !in, %v: !in) -> !out {
  %zeros = arith.constant dense<0.0> : !scores
  %dots = linalg.contract indexing_maps = [affine_map<(h, i, j, d) -> (h, i, d)>,
      affine_map<(h, i, j, d) -> (h, j, d)>, affine_map<(h, i, j, d) -> (h, i, j)>]
      ins(%q, %k : !queries, !in) outs(%zeros : !scores) -> !scores
  %mask = call @mask() : () -> !mask
  %scale = arith.constant 0.125 : !t
  %zero = arith.constant 0.0 : !t
  %minus = arith.constant -1.0 : !t
  %hidden = arith.divf %minus, %zero : !t
  %s = linalg.generic {indexing_maps = [affine_map<(h, i, j) -> (i, j)>, #all],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%mask : !mask) outs(%dots : !scores) {
  ^bb0(%isVisible: i1, %x: !t):
    %scaled = arith.mulf %x, %scale : !t
    %y = arith.select %isVisible, %scaled, %hidden : !t
    linalg.yield %y : !t
  } -> !scores
  %p = call @SOFTMAX(%s) : (!scores) -> !scores
  %init = arith.constant dense<0.0> : !out
  %out = linalg.batch_matmul ins(%p, %v : !scores, !in) outs(%init : !out) -> !out
  return %out : !out
})";

static constexpr const char *inIree = R"(
func.func @kernel(%q: !queries, %k: !in, %v: !in) -> !out {
  %mask = call @mask() : () -> !mask
  %scale = arith.constant 0.125 : !narrow
  %empty = tensor.empty() : !out
  %out = "iree_linalg_ext.attention"(%q, %k, %v, %scale, %mask, %empty) <{indexing_maps = [
      affine_map<(h, i, d, j, e) -> (h, i, d)>, affine_map<(h, i, d, j, e) -> (h, j, d)>,
      affine_map<(h, i, d, j, e) -> (h, j, e)>, affine_map<(h, i, d, j, e) -> ()>,
      affine_map<(h, i, d, j, e) -> (i, j)>, affine_map<(h, i, d, j, e) -> (h, i, e)>]}> ({
  ^bb0(%s: f32):
    "iree_linalg_ext.yield"(%s) : (f32) -> ()
  }) : (!queries, !in, !in, !narrow, !mask, !out) -> !out
  return %out : !out
})";

namespace {
enum class Mistake : uint8_t {
  None,
  MaskShowsOneMore,
  MaskShowsOneLess,
  LastKeyDropped,
  MiddleKeyDropped,
  LastFeatureDropped,
  TwoValuesSwapped,
  OtherHeadsValues,
  ScaleHalved,
  SumNotRescaled,
  OutputNotRescaled,
};

struct Schedule {
  /// The keys in a tile of the online softmax; 0 for the plain softmax.
  int64_t tile = 0;
  /// Each sum runs in this many interleaved parts, as on vector lanes.
  int64_t parts = 1;
  bool isReversed = false, fuses = false;
  Mistake mistake = Mistake::None;
};

struct Problem {
  int64_t tokens;
  ElementType narrow, wide;
  bool isCausal;
  const char *form;
  /// There is one query, at a position shortly before the last token.
  bool decodes = false;

  int64_t queries() const { return decodes ? 1 : tokens; }
  /// The last key that the first query can see.
  int64_t firstPosition() const {
    return !isCausal ? tokens : decodes ? tokens - 37 : 0;
  }
  bool isIree() const { return StringRef(form) == "iree"; }
  std::string name() const {
    return formatv("{0}_{1}_in_{2}_{3}_{4}{5}", tokens, narrow.str(),
                   wide.str(), isCausal ? "causal" : "full", form,
                   decodes ? "_decode" : "");
  }
};

/// Computes rows of the attention as compiled code would, rounding each result.
class CompiledAttention {
public:
  CompiledAttention(const Problem &problem, const Tensors &inputs,
                    const Schedule &schedule)
      : problem(problem), inputs(inputs), schedule(schedule) {}

  std::vector<double> row(int64_t head, int64_t query) const;

private:
  bool has(Mistake mistake) const { return schedule.mistake == mistake; }
  double round(double x) const { return roundTo(problem.wide, x); }
  double at(size_t input, int64_t head, int64_t token, int64_t feature) const {
    return inputs[input]
        .elements[(head * inputs[input].shape[1] + token) * headSize + feature]
        .low();
  }
  double sum(double initial, int64_t count,
             function_ref<double(int64_t)> term) const;
  double score(int64_t head, int64_t query, int64_t key) const;
  double value(int64_t head, int64_t key, int64_t column) const;

  const Problem &problem;
  const Tensors &inputs;
  Schedule schedule;
};
} // namespace

double CompiledAttention::sum(double initial, int64_t count,
                              function_ref<double(int64_t)> term) const {
  SmallVector<double, 16> parts(schedule.parts);
  parts.front() = initial;
  for (int64_t i = 0; i < count; ++i)
    if (double x = term(schedule.isReversed ? count - 1 - i : i); x != 0) {
      double &part = parts[i % schedule.parts];
      part = round(part + (schedule.fuses ? x : round(x)));
    }
  return std::accumulate(parts.begin(), parts.end(), 0.0,
                         [&](double a, double b) { return round(a + b); });
}

double CompiledAttention::score(int64_t head, int64_t query,
                                int64_t key) const {
  int64_t position = query + problem.firstPosition();
  int64_t last = position + has(Mistake::MaskShowsOneMore) -
                 (has(Mistake::MaskShowsOneLess) && position > 0);
  int64_t lastKey =
      std::min(problem.tokens - 1, problem.decodes ? position : INT64_MAX);
  if (key > last || (has(Mistake::LastKeyDropped) && key == lastKey) ||
      (has(Mistake::MiddleKeyDropped) && key == problem.tokens * 5 / 7))
    return -INFINITY;
  double dot =
      sum(0, headSize - has(Mistake::LastFeatureDropped), [&](int64_t d) {
        return at(0, head, query, d) * at(1, head, key, d);
      });
  return round(dot * (has(Mistake::ScaleHalved) ? 0.0625 : 0.125));
}

double CompiledAttention::value(int64_t head, int64_t key,
                                int64_t column) const {
  bool isSwapped =
      has(Mistake::TwoValuesSwapped) && key / 2 == problem.tokens / 3;
  return at(2, head ^ has(Mistake::OtherHeadsValues), key ^ isSwapped, column);
}

std::vector<double> CompiledAttention::row(int64_t head, int64_t query) const {
  int64_t tile = schedule.tile ? schedule.tile : problem.tokens;
  std::vector<double> output(headSize), weights(tile);
  double maximum = -INFINITY, total = 0;
  for (int64_t start = 0; start < problem.tokens; start += tile) {
    double before = maximum;
    for (auto [i, weight] : llvm::enumerate(weights))
      maximum = std::max(maximum, weight = score(head, query, start + i));
    for (double &weight : weights)
      weight = round(std::exp(round(weight - maximum)));
    double rescale = round(std::exp(round(before - maximum)));
    total = sum(has(Mistake::SumNotRescaled) ? total : round(total * rescale),
                tile, [&](int64_t i) { return weights[i]; });
    for (double &weight : weights) {
      weight = schedule.tile ? weight : round(weight / total);
      weight = problem.isIree() ? roundTo(problem.narrow, weight) : weight;
    }
    for (auto [column, x] : llvm::enumerate(output))
      x = sum(has(Mistake::OutputNotRescaled) ? x : round(x * rescale), tile,
              [&](int64_t i) {
                return weights[i] == 0
                           ? 0
                           : weights[i] * value(head, start + i, column);
              });
  }
  for (double &x : output)
    x = schedule.tile ? round(x / total) : x;
  return output;
}

namespace {
class LongAttention : public testing::TestWithParam<Problem> {};
} // namespace

TEST_P(LongAttention, AcceptsLegalSchedulesAndRejectsMistakes) {
  const Problem &problem = GetParam();
  std::string text = problem.isIree() ? inIree : inLinalg;
  if (!problem.isIree())
    text.replace(text.find("SOFTMAX"), strlen("SOFTMAX"), problem.form);
  testCompilers().context().allowUnregisteredDialects();
  Case program = makeCase(formatv(longHeader, problem.tokens,
                                  problem.narrow.str(), problem.wide.str(),
                                  problem.firstPosition(), problem.queries())
                                  .str() +
                              text,
                          "");
  testCompilers().context().allowUnregisteredDialects(false);
  std::vector<Tensors> inputSets =
      makeInputs(*program.module, "kernel", 1).sets;
  ASSERT_FALSE(inputSets.empty());
  Tensors bounds;
  for (const Tensors &inputs : inputSets) {
    Outcome outcome = evaluateExpected(*program.module, "kernel", inputs, {});
    ASSERT_FALSE(outcome.failure) << outcome.failure->reason;
    bounds.push_back(outcome.outputs.front());
  }
  EXPECT_TRUE(llvm::any_of(bounds, [](const Tensor &x) {
    return measureCheckStrength({&x, 1}).isEnoughWithoutNaNs();
  }));

  // Returns the first of `queries` whose row is outside the bounds.
  auto findWrongRow = [&](const Schedule &schedule,
                          Indices queries) -> std::optional<int64_t> {
    for (int64_t number : queries)
      for (auto [inputs, expected] : llvm::zip_equal(inputSets, bounds)) {
        int64_t head = number % numHeads, query = number % problem.queries();
        for (auto [column, x] : llvm::enumerate(
                 CompiledAttention(problem, inputs, schedule).row(head, query)))
          if (!allows(expected.elements[(head * problem.queries() + query) *
                                            headSize +
                                        column],
                      Element::real(x)))
            return query;
      }
    return std::nullopt;
  };
  int64_t n = problem.tokens;
  Shape some = {0, 1, 2, 65, n / 3 * 2, n * 5 / 7, n - 2, n - 1}, all = some;
  llvm::append_range(all, indicesBelow(n));
  if (problem.decodes)
    all = some = indicesBelow(numHeads);
  // A softmax that is spelled out may not be computed online.
  int64_t online = StringRef(problem.form) == "spelled_out" ? 0 : tileSize;
  for (const Schedule &legal :
       {Schedule{}, Schedule{0, 16, false, true}, Schedule{0, 1, true},
        Schedule{online}, Schedule{online / 4, 4, true, true}})
    EXPECT_EQ(findWrongRow(legal, some), std::nullopt)
        << legal.tile << " " << legal.parts;

  for (int number = problem.isCausal ? 1 : 3;
       number <= int(Mistake::OutputNotRescaled); ++number) {
    auto mistake = Mistake(number);
    EXPECT_TRUE(
        findWrongRow({.tile = mistake >= Mistake::SumNotRescaled ? tileSize : 0,
                      .mistake = mistake},
                     all))
        << "mistake " << number;
  }
}

static std::vector<Problem> problemsWith(int64_t tokens, bool isThorough,
                                         bool decodes = false) {
  using T = ElementType;
  std::vector<Problem> all;
  for (auto [narrow, wide] : {std::pair(T::f32(), T::f32()),
                              {T::f16(), T::f32()},
                              {T::bf16(), T::f32()},
                              {T::f16(), T::f16()},
                              {T::bf16(), T::bf16()}})
    for (const char *form : {"spelled_out", "softmax_op", "iree"})
      for (bool isCausal : {true, false})
        all.push_back({tokens, narrow, wide, isCausal, form, decodes});
  // Every seventh covers each type, form and mask.
  std::vector<Problem> kept;
  for (size_t i = 0; i < all.size(); i += isThorough ? 1 : 7)
    kept.push_back(all[i]);
  return kept;
}

static std::string nameOfProblem(const testing::TestParamInfo<Problem> &info) {
  return info.param.name();
}

INSTANTIATE_TEST_SUITE_P(Some, LongAttention,
                         testing::ValuesIn(problemsWith(512, false)),
                         nameOfProblem);
INSTANTIATE_TEST_SUITE_P(Decode, LongAttention,
                         testing::ValuesIn(problemsWith(2048, false, true)),
                         nameOfProblem);
// These take minutes; see docs/figures.md.
INSTANTIATE_TEST_SUITE_P(DISABLED_All512, LongAttention,
                         testing::ValuesIn(problemsWith(512, true)),
                         nameOfProblem);
INSTANTIATE_TEST_SUITE_P(DISABLED_All2048, LongAttention,
                         testing::ValuesIn(problemsWith(2048, true)),
                         nameOfProblem);
INSTANTIATE_TEST_SUITE_P(DISABLED_AllDecode4096, LongAttention,
                         testing::ValuesIn(problemsWith(4096, true, true)),
                         nameOfProblem);

} // namespace misfold
