//===- AttentionBoundsTest.cpp - Right and wrong attention ----------------===//
//
// Checks that the evaluator's bounds are neither too tight nor too loose. The
// evaluator bounds a paged, masked attention written in MLIR. A C++ model that
// rounds to the same type at each step then computes it, in legal ways that the
// bounds must accept and with planted bugs that they must reject.
//
//===----------------------------------------------------------------------===//

#include "generators/engine/Choices.h"
#include "ir/values/Compare.h"
#include "ir/values/Float.h"
#include "oracles/evaluator/Evaluator.h"
#include "tests/Support.h"

#include <numeric>

using namespace misfold;

static constexpr int64_t queries = 4, features = 4, poolPages = 5, pageSize = 2;
static constexpr double scale = 0.5;

static constexpr const char *header = R"(
!q = tensor<4x4x{0}>
!pool = tensor<5x2x4x{0}>
!pages = tensor<?x2x4x{0}>
!keys = tensor<?x4x{0}>
!scores = tensor<4x?x{0}>
!rows = tensor<4x{0}>
!t = {0}
)";

static constexpr const char *attention = R"(
#all = affine_map<(q, k) -> (q, k)>
#row = affine_map<(q, k) -> (q)>
func.func @gather(%pool: !pool, %table: tensor<?xindex>) -> !keys {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %table, %c0 : tensor<?xindex>
  %pages = tensor.generate %n {
  ^bb0(%i: index, %t: index, %d: index):
    %page = tensor.extract %table[%i] : tensor<?xindex>
    %x = tensor.extract %pool[%page, %t, %d] : !pool
    tensor.yield %x : !t
  } : !pages
  %keys = tensor.collapse_shape %pages [[0, 1], [2]] : !pages into !keys
  return %keys : !keys
}
func.func @softmax_op(%s: !scores) -> !scores {
  %p = linalg.softmax dimension(1) ins(%s : !scores) outs(%s : !scores) -> !scores
  return %p : !scores
}
func.func @spelled_out(%s: !scores) -> !scores {
  %zero = arith.constant dense<0.0> : !rows
  %low = arith.constant dense<-6.0e4> : !rows
  %max = linalg.reduce { arith.maximumf } ins(%s : !scores) outs(%low : !rows) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%max : !rows) outs(%s : !scores) {
  ^bb0(%m: !t, %x: !t):
    %d = arith.subf %x, %m : !t
    %y = math.exp %d : !t
    linalg.yield %y : !t
  } -> !scores
  %sum = linalg.reduce { arith.addf } ins(%e : !scores) outs(%zero : !rows) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sum : !rows) outs(%e : !scores) {
  ^bb0(%l: !t, %x: !t):
    %y = arith.divf %x, %l : !t
    linalg.yield %y : !t
  } -> !scores
  return %p : !scores
}
func.func @kernel(%q: !q, %kpool: !pool, %vpool: !pool, %table: tensor<?xindex>, %mask: !scores) -> !q {
  %k = call @gather(%kpool, %table) : (!pool, tensor<?xindex>) -> !keys
  %v = call @gather(%vpool, %table) : (!pool, tensor<?xindex>) -> !keys
  %c1 = arith.constant 1 : index
  %n = tensor.dim %mask, %c1 : !scores
  %zero = arith.constant 0.0 : !t
  %half = arith.constant 0.5 : !t
  %zeros = tensor.splat %zero[%n] : !scores
  %halves = tensor.splat %half[%n] : !scores
  %dots = linalg.matmul indexing_maps = [affine_map<(q, k, d) -> (q, d)>,
      affine_map<(q, k, d) -> (k, d)>, affine_map<(q, k, d) -> (q, k)>]
      ins(%q, %k : !q, !keys) outs(%zeros : !scores) -> !scores
  %scaled = arith.mulf %dots, %halves : !scores
  %s = arith.addf %scaled, %mask : !scores
  %p = call @SOFTMAX(%s) : (!scores) -> !scores
  %init = arith.constant dense<0.0> : !q
  %out = linalg.matmul ins(%p, %v : !scores, !keys) outs(%init : !q) -> !q
  return %out : !q
})";

namespace {
enum class Bug : uint8_t {
  None,
  SwappedKey,
  DroppedKey,
  IgnoredMask,
  WrongPage
};

struct Method {
  bool reorders = false;
  bool fuses = false;
  /// The keys in a block of the online softmax; 0 for the plain one.
  int64_t block = 0;
  Bug bug = Bug::None;
};

class Model {
public:
  /// With `likeGenerator`, the inputs resemble the fuzzer's: small integers,
  /// which make the scores exact. Otherwise they are arbitrary reals.
  Model(ElementType type, Random &random, bool likeGenerator);

  Tensor compute(const Method &method);

  Tensors inputs;

private:
  double round(long double x) const { return roundTo(type, x); }
  double at(size_t input, int64_t position) const {
    return inputs[input].elements[position].low();
  }
  std::vector<int64_t> order(int64_t begin, int64_t end, const Method &method);
  double multiplyAdd(double a, double b, double c, const Method &method) const {
    long double product = static_cast<long double>(a) * b;
    return round((method.fuses ? product : round(product)) + c);
  }
  int64_t rowOf(int64_t key, const Method &method) const;
  double score(int64_t query, int64_t key, const Method &method);

  ElementType type;
  Random &random;
  int64_t keys;
  /// The key that the planted bug affects.
  int64_t victim;
};
} // namespace

Model::Model(ElementType type, Random &random, bool likeGenerator)
    : type(type), random(random), keys(pageSize * random.range(2, 4)),
      victim(random.range(1, keys - 1)) {
  auto add = [&](ElementType element, const Shape &shape,
                 function_ref<double(int64_t)> value) {
    std::vector<double> values(numElements(shape));
    for (auto [i, x] : llvm::enumerate(values))
      x = value(i);
    inputs.push_back(tensorOf(element, shape, values));
  };
  auto number = [&](int64_t least, int64_t most) {
    return likeGenerator
               ? double(random.range(least, most))
               : double(random.range(least * 9973, most * 9973)) / 9973;
  };
  add(type, {queries, features}, [&](int64_t) { return number(-3, 3); });
  add(type, {poolPages, pageSize, features},
      [&](int64_t) { return number(-2, 2); });
  add(type, {poolPages, pageSize, features},
      [&](int64_t) { return number(likeGenerator ? 1 : -16, 16); });
  int64_t first = random.range(0, poolPages - 1);
  add(ElementType::index(), {keys / pageSize},
      [&](int64_t i) { return double((first + 3 * i) % poolPages); });
  add(type, {queries, keys}, [&](int64_t i) {
    return i % keys == 0 || random.chance(70) ? 0 : -INFINITY;
  });
}

std::vector<int64_t> Model::order(int64_t begin, int64_t end,
                                  const Method &method) {
  std::vector<int64_t> positions(end - begin);
  std::iota(positions.begin(), positions.end(), begin);
  for (size_t i = positions.size(); method.reorders && i > 1; --i)
    std::swap(positions[i - 1], positions[random.range(0, i - 1)]);
  return positions;
}

/// Where the features of `key` start in a pool.
int64_t Model::rowOf(int64_t key, const Method &method) const {
  auto page = int64_t(inputs[3].elements[key / pageSize].asUnsigned());
  if (method.bug == Bug::WrongPage && key / pageSize == victim / pageSize)
    page = (page + 1) % poolPages;
  return (page * pageSize + key % pageSize) * features;
}

double Model::score(int64_t query, int64_t key, const Method &method) {
  if (method.bug == Bug::DroppedKey && key == victim)
    return -INFINITY;
  int64_t read = key;
  if (method.bug == Bug::SwappedKey && (key == victim || key == victim - 1))
    read = 2 * victim - 1 - key;
  double dot = 0;
  for (int64_t d : order(0, features, method))
    dot = multiplyAdd(at(0, query * features + d),
                      at(1, rowOf(read, method) + d), dot, method);
  return round(round(dot * scale) + (method.bug == Bug::IgnoredMask
                                         ? 0
                                         : at(4, query * keys + key)));
}

Tensor Model::compute(const Method &method) {
  std::vector<double> output;
  for (int64_t query = 0; query < queries; ++query) {
    std::vector<double> weights(keys), row(features);
    double maximum = -INFINITY, sum = 0;
    int64_t block = method.block ? method.block : keys;
    for (int64_t begin = 0; begin < keys; begin += block) {
      int64_t end = std::min(begin + block, keys);
      double before = maximum;
      for (int64_t key = begin; key < end; ++key)
        maximum = std::max(maximum, weights[key] = score(query, key, method));
      double rescale = round(std::exp(round(before - maximum)));
      sum = round(sum * rescale);
      for (int64_t key : order(begin, end, method))
        sum = round(sum + (weights[key] =
                               round(std::exp(round(weights[key] - maximum)))));
      for (auto [e, x] : llvm::enumerate(row)) {
        x = round(x * rescale);
        for (int64_t key : order(begin, end, method))
          x = multiplyAdd(method.block ? weights[key]
                                       : round(weights[key] / sum),
                          at(2, rowOf(key, method) + e), x, method);
      }
    }
    for (double x : row)
      output.push_back(method.block ? x / sum : x);
  }
  return tensorOf(type, {queries, features}, output);
}

namespace {
class AttentionBounds
    : public testing::TestWithParam<std::tuple<ElementType, const char *>> {
protected:
  AttentionBounds() {
    std::string text = attention;
    text.replace(text.find("SOFTMAX"), strlen("SOFTMAX"),
                 std::get<1>(GetParam()));
    program = makeCase(formatv(header, type.str()).str() + text, "");
  }

  Tensors expected(const Model &model) const {
    return evaluateExpected(*program.module, "kernel", model.inputs, {})
        .outputs;
  }

  ElementType type = std::get<0>(GetParam());
  Case program;
};
} // namespace

TEST_P(AttentionBounds, AcceptReorderedFusedAndOnline) {
  Random random(11);
  for (int trial = 0; trial < 300; ++trial) {
    Model model(type, random, /*likeGenerator=*/trial % 2);
    Tensors bounds = expected(model);
    if (trial % 2)
      ASSERT_TRUE(measureCheckStrength(bounds).isEnoughWithoutNaNs()) << trial;
    for (int64_t block : {0, 1, 2, 3})
      for (bool reorders : {false, true})
        for (bool fuses : {false, true}) {
          auto mismatch =
              findMismatch(bounds, {model.compute({reorders, fuses, block})});
          ASSERT_FALSE(mismatch) << "trial " << trial << ", block " << block
                                 << ": " << mismatch->description;
        }
  }
}

TEST_P(AttentionBounds, RejectWrongKeysMasksAndPages) {
  // As in a fuzzing campaign, each case has three input sets. In a single set,
  // the affected key may have too little weight to change the result.
  constexpr int cases = 100, inputSets = 3;
  for (Bug bug :
       {Bug::SwappedKey, Bug::DroppedKey, Bug::IgnoredMask, Bug::WrongPage}) {
    Random random(12);
    int rejected = 0;
    for (int trial = 0; trial < cases; ++trial) {
      bool isCaught = false;
      for (int set = 0; set < inputSets; ++set) {
        Model model(type, random, /*likeGenerator=*/true);
        isCaught |= findMismatch(expected(model), {model.compute({.bug = bug})})
                        .has_value();
      }
      rejected += isCaught;
    }
    RecordProperty("rejected_" + std::to_string(int(bug)), rejected);
    EXPECT_GE(rejected, 95) << "bug " << int(bug);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Types, AttentionBounds,
    testing::Combine(testing::Values(ElementType::f32(), ElementType::f16(),
                                     ElementType::bf16()),
                     testing::Values("softmax_op", "spelled_out")),
    [](const auto &info) {
      return std::get<0>(info.param).str() + "_" + std::get<1>(info.param);
    });
