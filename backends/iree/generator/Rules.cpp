//===- Rules.cpp - Generator rules for IREE's gather and attention --------===//

#include "backends/iree/generator/Rules.h"

#include "generators/engine/Expression.h"
#include "generators/workloads/ModelSizes.h"
#include "generators/workloads/attention/Axes.h"
#include "generators/workloads/attention/Data.h"
#include "ir/case/Constants.h"
#include "ir/values/Float.h"

using namespace mlir;

namespace misfold {

/// Emits an `iree_linalg_ext.gather` that takes one slice of `source` for each
/// position in a shape of `batch`. The indices select among the first `depth`
/// dimensions of `source`, and each slice spans the remaining ones.
static Value emitGather(Program &p, Value source, size_t depth,
                        const Dims &batch) {
  Dims from = p.dims(source), result = batch;
  llvm::append_range(result, llvm::drop_begin(from, depth));
  Shape map = p.draw.permutation(depth);

  Dims rows = batch;
  if (depth > 1 || batch.empty() || p.draw.chance(30))
    rows.push_back({int64_t(depth)});
  Type type = p.builder.getIntegerType(p.draw.pick({32, 64, 32, 16, 8}));
  uint64_t seed = p.draw.seed();
  auto indicesFor = [&](Flavour flavour) {
    Tensor data{*elementTypeOf(type), sizesOf(rows)};
    Random random(seed, uint64_t(flavour));
    for (int64_t i = 0; i < numElements(data.shape); ++i)
      data.elements.push_back(Element::integer(
          data.type, random.range(0, from[map[i % depth]].size - 1)));
    return data;
  };
  SmallVector<Value> operands = {
      source, p.draw.chance(15)
                  ? p.withSizes(buildConstant(p.builder, tensorType(rows, type),
                                              indicesFor(Flavour::Small)),
                                sizesOf(rows))
                  : p.argument(tensorType(rows, type), indicesFor)};

  Type element = elementOf(source);
  if (p.draw.chance(25))
    operands.append({freshTensor(p, batch, p.builder.getI1Type()),
                     tensorOperand(p, result, element)});
  else
    operands.push_back(destination(p, result, element));
  Operation *op =
      p.emit("iree_linalg_ext.gather", operands, operands.back().getType(),
             {{"dimension_map", p.builder.getDenseI64ArrayAttr(map)}});
  return p.withSizes(op->getResult(0), sizesOf(result));
}

static void gather(Program &p) {
  Value source = mainTensor(p, {.leastRank = 1, .notEmpty = true});
  size_t depth =
      std::min<size_t>(1 + p.draw.weighted({5, 3, 3}), p.sizes(source).size());
  Dims batch(p.draw.weighted({2, 6, 3}));
  bool isUnit = p.draw.chance(25);
  for (Dim &dim : batch)
    dim = isUnit ? Dim{1} : Dim{p.draw.range(1, 4), drawDynamic(p)};
  p.offer(emitGather(p, source, depth, batch));
}

namespace {
/// Builds an `iree_linalg_ext.attention` or `online_attention`. Letters name
/// its loops: b and h are batches, m and g queries, d and f the features of a
/// query or a key, k and t keys, and n and e the features of a value.
class Attention {
public:
  /// With `isModel`, the sizes and the inputs are those of a real model.
  explicit Attention(Program &p, bool isModel = false);
  void emit(bool isOnline);

private:
  std::string ordered(StringRef letters);
  NamedTensor input(const std::string &letters, const Filler &filler);
  NamedTensor keysOrValues(StringRef last, const Filler &filler);
  std::optional<NamedTensor> mask();
  NamedTensor state(StringRef letters, double start, const Filler &filler);
  void buildScores(Region &region, Type type);

  Program &p;
  Axes axes;
  bool isModel;
  Type element;
  std::string loops;
};
} // namespace

Attention::Attention(Program &p, bool isModel)
    : p(p), axes(p), isModel(isModel), element(drawFloatType(p)) {
  // IREE computes the scores in f32.
  if (element.isF64())
    element = p.builder.getF32Type();
  static constexpr struct {
    char letter;
    unsigned percent;
    int64_t most;
  } all[] = {{'b', 85, 2},  {'h', 30, 2}, {'m', 95, 4},  {'g', 20, 2},
             {'d', 100, 4}, {'f', 12, 2}, {'k', 100, 6}, {'t', 25, 3},
             {'n', 100, 4}, {'e', 12, 2}};
  for (auto [letter, percent, most] : all)
    if (p.draw.chance(percent))
      axes[letter] = {p.draw.range(1, most), drawDynamic(p)};
  // Sometimes make one axis long enough for a full tile, or tiles and a
  // remainder.
  if (p.draw.chance(30))
    axes[p.draw.pick({'k', 'd', 'n', 'k'})].size = p.draw.pick({8, 16, 17, 33});
  if (isModel) {
    axes['d'] = {p.draw.pick({16, 32, 64})};
    axes['n'] = {p.draw.pick({16, 32, 64})};
    axes['k'].size = drawAroundTiles(p.draw, 300);
    axes['m'].size =
        p.draw.chance(30)
            ? 1
            : drawAroundTiles(
                  p.draw,
                  std::max<int64_t>(
                      500'000 / numElements(sizesOf(axes.dims("bhgdfkt"))), 2));
  }
  loops = ordered("bhmgdfktne");
}

/// `letters` without the axes that this op lacks, and sometimes shuffled.
std::string Attention::ordered(StringRef letters) {
  std::string present = axes.present(letters), result;
  if (!p.draw.chance(25))
    return present;
  for (int64_t i : p.draw.permutation(present.size()))
    result += present[i];
  return result;
}

NamedTensor Attention::input(const std::string &letters, const Filler &filler) {
  return isModel ? NamedTensor{longArgument(p, axes.dims(letters), element,
                                            !element.isF32()),
                               letters}
                 : axes.input(letters, element, filler);
}

NamedTensor Attention::keysOrValues(StringRef last, const Filler &filler) {
  if (isModel || !p.draw.chance(20))
    return input(ordered("bhkt" + last.str()), filler);
  // Otherwise gather the tensor from a pool of pages, as with a paged KV cache.
  std::string page = axes.present("ht" + last.str());
  Dims pool = axes.dims(page);
  pool.insert(pool.begin(), {p.draw.range(1, 4), drawDynamic(p)});
  return {
      emitGather(p, freshTensor(p, pool, element, filler), 1, axes.dims("bk")),
      axes.present("bk") + page};
}

std::optional<NamedTensor> Attention::mask() {
  if (!p.draw.chance(45))
    return std::nullopt;
  bool isBoolean = p.draw.chance(50);
  return axes.input(ordered(p.draw.pick({"bhmgkt", "bhmgkt", "mgkt", "bkt"})),
                    isBoolean ? p.builder.getI1Type() : element, maskData);
}

/// An init operand of online attention: the output, the running maximum or the
/// running sum. With a `filler` it holds data, as if earlier keys had been
/// processed. Otherwise it is filled with the neutral value `start`.
NamedTensor Attention::state(StringRef letters, double start,
                             const Filler &filler) {
  Type type = p.builder.getF32Type();
  return filler ? axes.input(letters, type, filler)
                : axes.constant(letters, type, start);
}

/// Fills the op's region, which modifies each score before the softmax: not at
/// all, by a scale, a tanh cap, a lower bound, or a causal mask.
void Attention::buildScores(Region &region, Type type) {
  p.within(region, type, [&](ValueRange in) {
    auto position = [&](char letter) {
      return p
          .emit("iree_linalg_ext.index", {}, p.builder.getIndexType(),
                {{"dim", p.builder.getI64IntegerAttr(loops.find(letter))}})
          ->getResult(0);
    };
    auto number = [&](double value) -> Value {
      return p.emit<arith::ConstantOp>(p.builder.getFloatAttr(type, value));
    };
    Value score = in[0];
    unsigned kind = p.draw.weighted({12, 2, 3, 2, 2});
    if (kind == 1)
      score = emitNamed(p, "arith.mulf", {score, number(0.5)});
    if (kind == 2)
      score = emitNamed(p, "arith.mulf",
                        {emitNamed(p, "math.tanh", score), number(2)});
    if (kind == 3)
      score = emitNamed(p, "arith.maximumf", {score, number(-1)});
    if (kind == 4 && axes.has('m')) {
      Value key = position('k');
      Value isPast =
          p.emit<arith::CmpIOp>(arith::CmpIPredicate::ule, key, position('m'));
      score = p.emit<arith::SelectOp>(isPast, score, number(-1000));
    }
    p.emit("iree_linalg_ext.yield", score, {});
  });
}

void Attention::emit(bool isOnline) {
  std::vector<NamedTensor> operands = {
      input(ordered("bhmgdf"), queryData),
      keysOrValues("df", integersIn(-2, 2)),
      keysOrValues("ne", valueData),
      {constant(p, element, p.draw.pick({0.5, 0.25, 1.0, 0.3, -0.5})), ""}};
  if (std::optional<NamedTensor> given = mask())
    operands.push_back(*given);
  size_t inputs = operands.size();
  std::string output = ordered("bhmgne"), row = ordered("bhmg");
  if (isOnline) {
    bool hasEarlierKeys = p.draw.chance(40);
    llvm::append_range(
        operands,
        std::array{
            state(output, 0, hasEarlierKeys ? integersIn(1, 9) : nullptr),
            state(row, -maxFinite(ElementType::f32()),
                  hasEarlierKeys ? integersIn(-2, 3) : nullptr),
            state(row, 0, hasEarlierKeys ? integersIn(1, 3) : nullptr)});
  } else {
    operands.push_back(axes.empty(
        output, p.draw.chance(30) ? p.builder.getF32Type() : element));
  }

  SmallVector<Value> values;
  SmallVector<AffineMap> maps;
  for (const NamedTensor &operand : operands) {
    Shape used;
    for (char letter : operand.axes)
      used.push_back(loops.find(letter));
    values.push_back(operand.value);
    maps.push_back(loopMap(p, loops.size(), used));
  }
  NamedAttribute attribute("indexing_maps",
                           p.builder.getAffineMapArrayAttr(maps));
  ValueRange outputs = ValueRange(values).drop_front(inputs);
  Operation *op = p.emit(isOnline ? "iree_linalg_ext.online_attention"
                                  : "iree_linalg_ext.attention",
                         values, outputs.getTypes(), attribute, /*regions=*/1);
  buildScores(op->getRegion(0), p.builder.getF32Type());
  for (auto [result, init] : llvm::zip_equal(op->getResults(), outputs))
    p.withSizes(result, p.sizes(init));

  if (isModel)
    return p.offerLarge(op->getResult(0));
  if (!isOnline || !p.draw.chance(60)) {
    for (Value result : llvm::reverse(op->getResults()))
      p.offer(result);
    return;
  }
  p.offer(axes.compute({{op->getResult(0), output}, {op->getResult(2), row}},
                       axes.empty(output, p.builder.getF32Type()),
                       [&](ValueRange x) {
                         return emitNamed(p, "arith.divf", x.drop_back());
                       })
              .value);
}

static constexpr Rule table[] = {
    {"iree_gather", 5, gather, Rule::Gather},
    {"iree_attention", 3, [](Program &p) { Attention(p).emit(false); },
     Rule::Attention},
    {"iree_online_attention", 2, [](Program &p) { Attention(p).emit(true); },
     Rule::Attention},
    {"iree_model_attention", 0,
     [](Program &p) { Attention(p, /*isModel=*/true).emit(false); }},
};

constexpr ProjectRules ireeRules = {.table = table};

} // namespace misfold
