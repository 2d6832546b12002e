//===- Torch.cpp - torch's gathers and attention --------------------------===//
//
// The `torch.aten` ops are implemented from PyTorch's documentation.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/dialects/Torch.h"

#include "ir/case/ForeignDialects.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/numerics/Attention.h"

#include <numeric>

using namespace mlir;

namespace misfold {

bool isNone(Value value) {
  return value.getType() == foreignType(value.getContext(), "torch", "none");
}

ValueRange elementsOf(Machine &m, Value list) {
  Operation *op = list.getDefiningOp();
  if (op && op->getName().getStringRef() == "torch.prim.ListConstruct")
    return op->getOperands();
  m.fail(Verdict::Unsupported, "only supported on a list that comes directly "
                               "from torch.prim.ListConstruct");
  return {};
}

size_t dimensionOf(Machine &m, int64_t dimension, size_t rank) {
  auto count = int64_t(rank);
  return m.require(dimension >= -count && dimension < count,
                   "there is no dimension " + Twine(dimension))
             ? (dimension + count) % count
             : 0;
}

/// For ops that produce a list, a string or none. Their users inspect the
/// defining op or the type, so the value is only a placeholder.
static void placeholder(Machine &m, Operation *op) {
  if (requireArity(m, op, 0, UINT_MAX))
    m.set(op->getResult(0), Element::poison());
}

static void convert(Machine &m, Operation *op) {
  if (requireArity(m, op, 1, 1) &&
      m.require(m.elementType(op->getOperand(0).getType()) ==
                    m.elementType(op->getResult(0).getType()),
                "the cast changes the element type"))
    forwardOperand(m, op);
}

/// PyTorch's indexing ops treat a tensor of rank 0 as a 1-D tensor of size 1.
static Array atLeastVector(Machine &m, const Array &array) {
  return array.rank() == 0 ? reshape(m, array, {1}) : array;
}

/// `aten.gather(self, dim, index, sparse_grad)`
static void gather(Machine &m, Operation *op) {
  if (!requireArity(m, op, 4, 4))
    return;
  const Array &given = m.array(op->getOperand(2));
  Array source = atLeastVector(m, m.array(op->getOperand(0)));
  Array indices = atLeastVector(m, given);
  size_t axis = dimensionOf(m, m.integer(op->getOperand(1)), source.rank());
  for (auto [d, size] : llvm::enumerate(indices.sizes))
    m.require(d == axis || d >= source.rank() || size <= source.sizes[d],
              "the index is larger than the input in another dimension");
  setResult(m, op,
            reshape(m, takeAlongAxis(m, source, indices, axis), given.sizes));
}

/// NumPy's take: selects the slices of `source` along `axis` by `indices`. In
/// the result, the shape of `indices` replaces that axis.
static Array take(Machine &m, const Array &source, size_t axis,
                  const Array &indices) {
  m.require(axis < source.rank() && !indices.type.isFloat(),
            "the indices must be integers, and the dimension must be in range");
  if (m.failed())
    return source;
  Shape sizes = source.sizes;
  sizes.insert(sizes.erase(sizes.begin() + axis), indices.sizes.begin(),
               indices.sizes.end());
  m.forEachPoint(indices.sizes, [&](Indices point) {
    m.require(uint64_t(integerAt(m, indices, point)) <
                  uint64_t(source.sizes[axis]),
              "an index is out of range");
  });
  Array result = m.allocate(source.type, sizes);
  m.forEachPoint(result.sizes, [&](Indices point) {
    Shape from(point.begin(), point.begin() + axis);
    from.push_back(integerAt(m, indices, point.subspan(axis, indices.rank())));
    llvm::append_range(from, point.subspan(axis + indices.rank()));
    m.store(result, point, m.load(source, from));
  });
  return result;
}

/// `aten.index_select(self, dim, index)`
static void indexSelect(Machine &m, Operation *op) {
  if (!requireArity(m, op, 3, 3))
    return;
  const Array &source = m.array(op->getOperand(0));
  Array indices = atLeastVector(m, m.array(op->getOperand(2)));
  m.require(indices.rank() == 1, "the index tensor is not 1-D");
  if (source.rank() == 0)
    return m.fail(Verdict::Unsupported, "not supported on a tensor of rank 0");
  size_t axis = dimensionOf(m, m.integer(op->getOperand(1)), source.rank());
  setResult(m, op, take(m, source, axis, indices));
}

/// `aten.embedding(weight, indices, ...)`. The other operands only affect the
/// gradient.
static void embedding(Machine &m, Operation *op) {
  if (requireArity(m, op, 5, 5) &&
      m.require(m.array(op->getOperand(0)).rank() == 2,
                "the weight is not 2-D"))
    setResult(
        m, op,
        take(m, m.array(op->getOperand(0)), 0, m.array(op->getOperand(1))));
}

/// Attention on the last two dimensions of `operands` (Q, K and V); the leading
/// batch dimensions are broadcast. `hasGroups` selects grouped-query attention,
/// where several query heads share each key and value head.
static void batchedAttention(Machine &m, Operation *op, ValueRange operands,
                             Value mask, std::optional<Element> scale,
                             bool isCausal, bool hasGroups) {
  std::array<Array, 3> in;
  Shape batch;
  for (auto [array, operand] : llvm::zip_equal(in, operands)) {
    array = m.array(operand);
    if (!m.require(array.rank() >= 2 + hasGroups && array.type == in[0].type,
                   "the query, key and value differ in element type, or have "
                   "too low a rank"))
      return;
    batch.insert(batch.begin(),
                 std::max(array.rank() - 2, batch.size()) - batch.size(), 1);
    for (auto [size, own] :
         llvm::zip(llvm::reverse(batch),
                   llvm::drop_begin(llvm::reverse(array.sizes), 2)))
      size = size == 1 ? own : size;
  }
  auto fromEnd = [](const Array &x, size_t n) { return x.sizes[x.rank() - n]; };
  auto withBatch = [&](int64_t rows, int64_t columns) {
    Shape sizes = batch;
    llvm::append_values(sizes, rows, columns);
    return sizes;
  };
  int64_t queries = fromEnd(in[0], 2), features = fromEnd(in[0], 1);
  int64_t keys = fromEnd(in[1], 2), columns = fromEnd(in[2], 1);

  for (Array &array : MutableArrayRef(in).drop_front(hasGroups ? 1 : 3)) {
    int64_t heads = fromEnd(array, 3), all = batch.back();
    if (!m.require(heads > 0 && all % heads == 0,
                   "the number of query heads is not a multiple of the number "
                   "of key or value heads"))
      return;
    Array repeated = m.allocate(ElementType::index(), {all});
    for (int64_t head = 0; head < all; ++head)
      m.store(repeated, {{head}}, Element::index(head / (all / heads)));
    array = take(m, array, array.rank() - 3, repeated);
  }

  // The loops are the batch dimensions, followed by these four.
  auto first = int64_t(batch.size());
  int64_t query = first, feature = first + 1, key = first + 2,
          column = first + 3;
  Shape loops = withBatch(queries, features);
  llvm::append_values(loops, keys, columns);
  auto view = [&](const Array &array, int64_t a, int64_t b, Shape own) {
    Shape along(first);
    std::iota(along.begin(), along.end(), 0);
    llvm::append_values(along, a, b);
    return alongLoops(m, broadcastTo(m, array, withBatch(own[0], own[1])),
                      along, loops);
  };
  auto operand = [&](const Array &array, int64_t a, int64_t b) {
    return view(array, a, b, {fromEnd(array, 2), fromEnd(array, 1)});
  };
  Array result = m.allocate(in[0].type, withBatch(queries, columns));
  if (m.failed())
    return;
  using enum Attention::Role;
  Attention all{.roles = std::vector(batch.size() + 1, Row),
                .query = operand(in[0], query, feature),
                .key = operand(in[1], key, feature),
                .value = operand(in[2], key, column),
                .result = operand(result, query, column),
                .scale = scale.value_or(Element::real(1 / std::sqrt(features))),
                .scaleType = result.type,
                .scoreType = result.type};
  llvm::append_values(all.roles, Feature, Key, Column);
  if (mask)
    all.mask = view(m.array(mask), query, key, {queries, keys});
  if (isCausal)
    all.adjustScore = [&](const Element &score, Indices point) {
      return point[key] <= point[query] || !score.isKnown()
                 ? score
                 : Element::real(score.low() - INFINITY);
    };
  evaluateAttention(m, all);
  setResult(m, op, result);
}

/// The operands are (query, key, value, attn_mask, dropout_p, is_causal, scale,
/// enable_gqa).
static void scaledDotProductAttention(Machine &m, Operation *op) {
  if (!requireArity(m, op, 8, 8))
    return;
  Value mask = op->getOperand(3), scale = op->getOperand(6);
  bool isCausal = m.condition(op->getOperand(5));
  if (m.scalar(op->getOperand(4)) != Element::real(0))
    m.fail(Verdict::Unsupported,
           "dropout is not supported, since it is random");
  if (m.require(!isCausal || isNone(mask),
                "is_causal and attn_mask are both set"))
    batchedAttention(
        m, op, op->getOperands().take_front(3), isNone(mask) ? nullptr : mask,
        isNone(scale) ? std::nullopt : std::optional(m.scalar(scale)), isCausal,
        m.condition(op->getOperand(7)));
}

/// `tm_tensor.attention`. The operands are the query, key and value, an
/// optional mask, and the output.
static void tensorAttention(Machine &m, Operation *op) {
  if (op->getNumResults() == 0)
    return m.fail(Verdict::Unsupported, "only supported on tensors");
  auto scale = op->getAttrOfType<FloatAttr>("scale");
  if (requireArity(m, op, 4, 5))
    batchedAttention(
        m, op, op->getOperands().take_front(3),
        op->getNumOperands() == 5 ? op->getOperand(3) : nullptr,
        scale ? std::optional(Element::real(scale.getValueAsDouble()))
              : std::nullopt,
        /*isCausal=*/false, /*hasGroups=*/false);
}

void addTorchOps(OpTable &table) {
  for (StringRef name :
       {"constant.int", "constant.float", "constant.bool", "vtensor.literal"})
    table.add(("torch." + name).str(), foreignConstant);
  for (StringRef name : {"constant.none", "constant.str", "constant.device",
                         "prim.ListConstruct"})
    table.add(("torch." + name).str(), placeholder);
  for (StringRef type : {"builtin_tensor", "i1", "i64", "f64"})
    for (StringRef direction : {"torch_c.to_", "torch_c.from_"})
      table.add((direction + type).str(), convert);
  table.add("torch.tensor_static_info_cast", convert);
  table.add("torch.aten.gather", gather);
  table.add("torch.aten.index_select", indexSelect);
  table.add("torch.aten.embedding", embedding);
  table.add("torch.aten.scaled_dot_product_attention",
            scaledDotProductAttention);
  table.add("tm_tensor.attention", tensorAttention);
}

} // namespace misfold
