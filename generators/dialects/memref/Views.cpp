//===- Views.cpp - Rules for memref subviews, casts and reshapes ----------===//

#include "generators/dialects/memref/Buffers.h"
#include "generators/dialects/memref/Rules.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace misfold {

namespace buffers = rules::buffers;

static MemRefType typeOf(Value buffer) {
  return cast<MemRefType>(buffer.getType());
}

static int64_t staticOrDynamic(Dim number) {
  return number.isDynamic ? ShapedType::kDynamic : number.size;
}

void buffers::subview(Program &p) {
  Value buffer = mainBuffer(p, {.leastRank = 1, .notEmpty = true});
  Dims offsets, sizes, strides, kept;
  bool dropsUnits = p.draw.chance(45);
  for (Dim whole : p.dims(buffer)) {
    int64_t offset = 0, size = whole.size, stride = 1;
    if (p.draw.chance(65)) {
      offset = p.draw.range(0, whole.size - 1);
      stride = std::array{1, 2, 3, -1}[p.draw.weighted({28, 8, 3, 1})];
      int64_t room = stride < 0 ? offset : (whole.size - 1 - offset) / stride;
      bool mayBeEmpty = p.style.hasEmptySizes && stride > 0;
      size = room + 1 - p.draw.range(0, room + mayBeEmpty);
      // A stride has no effect on a single element, so usually use 1 there.
      if (size == 1 && !p.draw.chance(30))
        stride = 1;
    }
    offsets.push_back({offset, drawDynamic(p)});
    sizes.push_back({size, drawDynamic(p)});
    strides.push_back({stride, drawDynamic(p) && p.draw.chance(40)});
    if (!(dropsUnits && sizes.back() == Dim{1} && !p.draw.chance(30)))
      kept.push_back(sizes.back());
  }
  auto mixedOffsets = mixed(p, offsets), mixedSizes = mixed(p, sizes),
       mixedStrides = mixed(p, strides);
  MemRefType type = memref::SubViewOp::inferRankReducedResultType(
      llvm::map_to_vector(kept, staticOrDynamic), typeOf(buffer), mixedOffsets,
      mixedSizes, mixedStrides);
  Value view = p.emitTensor<memref::SubViewOp>(
      sizesOf(kept), type, buffer, mixedOffsets, mixedSizes, mixedStrides);
  // MLIR's verifier rejects some of the rank-reduced types that MLIR itself
  // infers. In that case keep the full rank.
  if (failed(verify(view.getDefiningOp())))
    p.withSizes(view, sizesOf(sizes))
        .setType(memref::SubViewOp::inferResultType(
            typeOf(buffer), mixedOffsets, mixedSizes, mixedStrides));
  offerBuffer(p, view);
}

/// The strided layout of `buffer`, with some or all of its strides and its
/// offset made dynamic.
static MemRefLayoutAttrInterface moreDynamicLayout(Program &p, Value buffer) {
  auto [strides, offset] = typeOf(buffer).getStridesAndOffset();
  unsigned percent = p.draw.pick({100, 40});
  for (int64_t &stride : strides)
    if (p.draw.chance(percent))
      stride = ShapedType::kDynamic;
  if (p.draw.chance(percent))
    offset = ShapedType::kDynamic;
  return StridedLayoutAttr::get(buffer.getContext(), offset, strides);
}

void buffers::cast(Program &p) {
  Value buffer = mainBuffer(p);
  Dims dims = p.dims(buffer);
  if (p.draw.chance(10))
    return offerBuffer(p, p.emitTensor<memref::AssumeAlignmentOp>(
                              sizesOf(dims), buffer, uint32_t(1)));
  for (Dim &dim : dims)
    dim.isDynamic = p.draw.chance(50);
  MemRefType type = bufferType(dims, elementOf(buffer),
                               p.draw.chance(50) ? moreDynamicLayout(p, buffer)
                                                 : typeOf(buffer).getLayout());
  if (auto earlier = buffer.getDefiningOp<memref::CastOp>();
      earlier && isa<MemRefType>(earlier.getSource().getType()) &&
      p.draw.chance(40))
    type = typeOf(earlier.getSource());
  if (p.draw.chance(10))
    buffer = p.emit<memref::CastOp>(
        UnrankedMemRefType::get(elementOf(buffer), Attribute()), buffer);
  offerBuffer(p, p.emitTensor<memref::CastOp>(sizesOf(dims), type, buffer));
}

/// `count` random static dimensions whose product is `size`.
static Dims factorize(Program &p, int64_t size, size_t count) {
  Dims factors(count);
  Shape order = p.draw.permutation(count);
  for (int64_t d : llvm::drop_begin(order)) {
    factors[d].size = p.draw.pick(llvm::filter_to_vector(
        llvm::seq<int64_t>(1, size == 0 ? 4 : size + 1),
        [&](int64_t divisor) { return size % divisor == 0; }));
    size /= factors[d].size;
  }
  factors[order.front()].size = size;
  return factors;
}

void buffers::expandShape(Program &p) {
  Value buffer = mainBuffer(p, {.mostRank = maxRank - 1});
  Dims source = p.dims(buffer), dims(source.empty());
  SmallVector<size_t> counts(source.size(), 1);
  for (size_t rank = source.size();
       rank > 0 && rank < maxRank &&
       (rank == source.size() || p.draw.chance(35));
       ++rank)
    ++counts[p.draw.below(counts.size())];
  Groups groups;
  for (auto [dim, count] : llvm::zip_equal(source, counts)) {
    llvm::append_range(groups.emplace_back(),
                       llvm::seq<int64_t>(dims.size(), dims.size() + count));
    Dims factors = factorize(p, dim.size, count);
    for (int times = p.draw.chance(10) ? 2 : 1; times > 0; --times)
      factors[p.draw.below(count)].isDynamic = dim.isDynamic;
    dims.append(factors);
  }
  FailureOr<MemRefType> type = memref::ExpandShapeOp::computeExpandedType(
      typeOf(buffer), llvm::map_to_vector(dims, staticOrDynamic), groups);
  if (succeeded(type))
    offerBuffer(p, p.emitTensor<memref::ExpandShapeOp>(sizesOf(dims),
                                                       Type(*type), buffer,
                                                       groups, mixed(p, dims)));
}

void buffers::collapseShape(Program &p) {
  Value buffer = mainBuffer(p, {.leastRank = 2, .notEmpty = true});
  MemRefType type = typeOf(buffer);
  Shape source = p.sizes(buffer);
  // With all strides dynamic, the type does not say whether the groups are
  // contiguous. Emit the op anyway: if they are not, the evaluator finds
  // undefined behaviour and the rule is rolled back.
  bool hasOnlyDynamicStrides =
      llvm::all_of(type.getStridesAndOffset().first, ShapedType::isDynamic);
  int64_t joined = p.draw.range(1, source.size() - 1);
  Groups groups = {{0}};
  Shape sizes = {source[0]};
  for (int64_t d : llvm::seq<int64_t>(1, source.size())) {
    if (d != joined && !p.draw.chance(30)) {
      groups.emplace_back();
      sizes.push_back(1);
    }
    groups.back().push_back(d);
    sizes.back() *= source[d];
  }
  if (type.hasStaticShape() && type.getNumElements() == 1 &&
      p.draw.chance(40)) {
    groups.clear();
    sizes.clear();
  }
  if (hasOnlyDynamicStrides ||
      memref::CollapseShapeOp::isGuaranteedCollapsible(type, groups))
    offerBuffer(p,
                p.emitTensor<memref::CollapseShapeOp>(sizes, buffer, groups));
}

void buffers::transpose(Program &p) {
  Value buffer = mainBuffer(p, {.leastRank = 1});
  Shape order = p.draw.permutation(p.sizes(buffer).size());
  offerBuffer(p, p.emitTensor<memref::TransposeOp>(
                     sizesOf(select(p.dims(buffer), order)), buffer,
                     AffineMapAttr::get(loopMap(p, order.size(), order))));
}

/// Whether the program itself allocates the buffer under `view`, so that its
/// layout is known. The layout of a tensor's buffer is up to bufferization.
static bool hasKnownLayout(Value view) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp,
                         memref::GetGlobalOp>(rootOf(view).getDefiningOp());
}

void buffers::reinterpretCast(Program &p) {
  Value buffer = mainBuffer(p, {.notEmpty = true});
  if (!hasKnownLayout(buffer))
    return;
  // Either keep the operand's sizes, so that only the offset and the strides
  // differ from it, or take part of a new row-major array that fits in the
  // underlying buffer. The dimensions may then be permuted.
  Dims dims = p.dims(buffer);
  int64_t count = numElements(p.sizes(rootOf(buffer)));
  bool keepsSizes = p.draw.chance(30);
  int64_t offset =
      p.draw.chance(50)
          ? p.draw.range(0, keepsSizes
                                ? std::min<int64_t>(
                                      count - numElements(sizesOf(dims)), 8)
                                : count / 3)
          : 0;
  if (!keepsSizes)
    dims = factorize(p, count - offset, p.draw.range(1, 3));
  Dims strides;
  for (int64_t stride : rowMajorStrides(sizesOf(dims)))
    strides.push_back({stride, drawDynamic(p)});
  if (!keepsSizes)
    for (Dim &dim : dims)
      dim = {dim.size - (p.draw.chance(30) ? p.draw.below(dim.size) : 0),
             drawDynamic(p)};
  if (p.draw.chance(25)) {
    Shape order = p.draw.permutation(dims.size());
    dims = select(dims, order);
    strides = select(strides, order);
  }

  Dim start{offset, drawDynamic(p)};
  MemRefType type = bufferType(
      dims, elementOf(buffer),
      StridedLayoutAttr::get(buffer.getContext(), staticOrDynamic(start),
                             llvm::map_to_vector(strides, staticOrDynamic)));
  OpFoldResult mixedOffset = mixed(p, start);
  auto mixedSizes = mixed(p, dims), mixedStrides = mixed(p, strides);
  offerBuffer(p, p.emitTensor<memref::ReinterpretCastOp>(
                     sizesOf(dims), type, buffer, mixedOffset, mixedSizes,
                     mixedStrides));
}

void buffers::reshape(Program &p) {
  Value buffer = mainBuffer(p, {.notEmpty = true});
  if (!typeOf(buffer).getLayout().isIdentity())
    return;
  Dims dims = factorize(p, numElements(p.sizes(buffer)), p.draw.range(1, 3));
  Type number = p.draw.chance(30) ? Type(p.builder.getI32Type())
                                  : p.builder.getIndexType();
  Value shape =
      p.emit<memref::AllocaOp>(MemRefType::get({int64_t(dims.size())}, number));
  for (auto [d, dim] : llvm::enumerate(dims)) {
    dim.isDynamic = p.draw.chance(40);
    Value size = number.isIndex() ? indexValue(p, dim.size)
                                  : constant(p, number, double(dim.size));
    p.emit<memref::StoreOp>(size, shape, constantIndex(p, d));
  }
  offerBuffer(p, p.emitTensor<memref::ReshapeOp>(
                     sizesOf(dims), bufferType(dims, elementOf(buffer)), buffer,
                     shape));
}

void buffers::stridedMetadata(Program &p) {
  Value buffer = mainBuffer(p, {.leastRank = 1, .notEmpty = true});
  Shape sizes = p.sizes(buffer);
  auto metadata = p.emit<memref::ExtractStridedMetadataOp>(buffer);
  unsigned d = p.draw.below(sizes.size());
  if (p.draw.chance(40))
    p.offer(p.pin(metadata.getSizes()[d], sizes[d]));
  // Return a stride only if it has one right value. The stride of a dimension
  // of size 1 is arbitrary.
  if (hasKnownLayout(buffer) && sizes[d] > 1 && p.draw.chance(50))
    p.offer(metadata.getStrides()[d]);

  // Rebuild the view from its metadata with a `reinterpret_cast`.
  Shape unknown(sizes.size(), ShapedType::kDynamic);
  auto type =
      MemRefType::get(unknown, elementOf(buffer),
                      StridedLayoutAttr::get(buffer.getContext(),
                                             ShapedType::kDynamic, unknown));
  Value base = p.draw.chance(30) ? buffer : Value(metadata.getBaseBuffer());
  offerBuffer(p, p.emitTensor<memref::ReinterpretCastOp>(
                     sizes, type, base, Value(metadata.getOffset()),
                     ValueRange(metadata.getSizes()),
                     ValueRange(metadata.getStrides())));
}

void buffers::dim(Program &p) {
  Value buffer = mainBuffer(p, {.leastRank = 1});
  unsigned d = p.draw.below(p.sizes(buffer).size());
  Value which = p.draw.chance(10) ? indexValue(p, d) : constantIndex(p, d);
  p.offer(p.pin(p.emit<memref::DimOp>(buffer, which), p.sizes(buffer)[d]));
}

} // namespace misfold
