//===- Boundary.cpp - What passes in and out of a program -----------------===//

#include "oracles/evaluator/Boundary.h"

#include "core/Constants.h"
#include "core/Dialects.h"
#include "core/Layout.h"
#include "oracles/evaluator/Kernel.h"

using namespace mlir;

namespace misfold {

Datum toArgument(Machine &m, Type type, const Tensor &value) {
  if (!fitsType(value, type))
    m.fail(Verdict::Unsupported,
           formatv("a {0} is no argument for a {1}", value.typeStr(), type));
  if (m.failed())
    return Element::poison();
  if (holdsPointers(type))
    return kernelOf(m).addBuffer(*std::get<1>(toDatum(type, value)));
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return toDatum(type, value);

  std::optional<Layout> layout = layoutFor(memref, value);
  if (!layout) {
    m.fail(Verdict::Unsupported, formatv("no layout is known for {0}", type));
    return Element::poison();
  }
  Array view{m.allocate(value.type, {layout->extent}).buffer, value.type,
             value.shape, layout->strides, layout->offset};
  view.buffer->birth = 0;
  m.copy(*std::get<1>(toDatum(type, value)), view);
  return std::make_shared<const Array>(std::move(view));
}

static Datum madeUpResult(Machine &m, StringRef name, unsigned number,
                          Type type) {
  // For its checks of the type and of the size.
  m.allocate(m.elementType(type), shapeOfOutsideResult(type));
  return m.failed() ? Element::poison()
                    : toArgument(m, type,
                                 outsideResult(name.ltrim('@'), number, type));
}

Data callOutside(Machine &m, StringRef name, TypeRange types,
                 ArrayRef<Datum> arguments, TypeRange resultTypes) {
  if (!m.parallelScopes.empty())
    m.fail(Verdict::Unsupported,
           "the order of calls to " + name + " from parallel code is open");
  int64_t number = ++m.outsideCalls[name];
  std::string call = formatv("call {0} to {1}", number, name);
  if (arguments.empty())
    m.events.push_back({ElementType::index(), {}, {Element::index(0)}, call});
  for (auto [i, type, argument] : llvm::enumerate(types, arguments)) {
    m.events.push_back(m.toTensor(type, argument));
    m.events.back().name = formatv("argument {0} of {1}", i, call);
  }

  Data results;
  for (auto [i, type] : llvm::enumerate(resultTypes))
    results.push_back(madeUpResult(m, name, i, type));
  return m.failed() ? Data() : results;
}

} // namespace misfold
