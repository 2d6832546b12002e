//===- Machine.h - The state of an evaluation -----------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_MACHINE_H
#define MISFOLD_ORACLES_EVALUATOR_MACHINE_H

#include "ir/values/Profile.h"
#include "oracles/evaluator/Evaluator.h"

#include "mlir/IR/OpDefinition.h"

#include <map>
#include <variant>

namespace misfold {

struct Array;
class Kernel;
class ParallelScope;
class RowSample;
struct Semantics;
class Workgroup;

struct Buffer {
  std::vector<Element> elements;
  /// Machine::now() just after it was allocated; 0 for an argument or a global.
  int64_t birth = 0;
  bool isOnHeap = true;
  bool isConstant = false;
  bool isFreed = false;
  /// Its layout leaves elements that no view need cover.
  bool hasGaps = false;
  /// Several arguments of the entry are views of it.
  bool isShared = false;
  /// The bytes that `memref.view` has given another type, by where they start.
  /// They live on in these arrays alone.
  std::map<int64_t, std::shared_ptr<const Array>> parts;
};

/// A vector, a tensor or a memref: a strided view of a buffer. The buffer of a
/// vector or a tensor is never written once that has been made.
struct Array {
  std::shared_ptr<Buffer> buffer;
  ElementType type;
  Shape sizes;
  Shape strides;
  int64_t offset = 0;
  /// A memref of vectors, each of which starts at the element addressed.
  bool holdsVectors = false;

  size_t rank() const { return sizes.size(); }
};

/// What an access does, as far as races go.
enum class Effect : uint8_t { Load, SameStore, ChangingStore, Update };

/// What an SSA value holds.
using Datum = std::variant<Element, std::shared_ptr<const Array>>;
using Data = SmallVector<Datum, 4>;

/// `value` as a datum of the scalar or shaped `type`.
Datum toDatum(Type type, const Tensor &value);

/// Runs ops. The first failure is kept, and stops the evaluation after the
/// current op; until then every method is safe to call and returns a dummy, so
/// that an op need not check each step.
class Machine {
public:
  /// Carries bounds under `profile`; without one, computes concrete values.
  explicit Machine(std::optional<Profile> profile) : bounds(profile) {}

  const std::optional<Profile> &profile() const { return bounds; }

  ScalarObserver observer;
  OpObserver opObserver;
  /// The rows of the results that are wanted, if not all are.
  const RowSample *sample = nullptr;

  /// What has been passed to the outside, in order; and the calls that did it.
  Tensors events;
  llvm::StringMap<int64_t> outsideCalls;
  /// The elements that the outside has written, by function and argument.
  std::map<std::pair<std::string, unsigned>, int64_t> outsideWrites;
  /// The program before any pass, if this machine runs a rewritten one. Its
  /// declarations say what the functions with no body do.
  ModuleOp original;

  //===-- Failing ---------------------------------------------------------===//

  bool failed() const { return firstFailure.has_value(); }
  const std::optional<Failure> &failure() const { return firstFailure; }
  std::optional<Failure> takeFailure() {
    return std::exchange(firstFailure, std::nullopt);
  }
  void fail(Verdict verdict, const Twine &reason);
  /// The behaviour is undefined unless `condition` holds. Returns whether the
  /// evaluation can go on.
  bool require(bool condition, const Twine &otherwise) {
    if (!condition)
      fail(Verdict::Undefined, otherwise);
    return !failed();
  }
  /// For an element that decides control flow, a size or an address.
  bool requireExact(const Element &element);

  //===-- SSA values ------------------------------------------------------===//

  const Datum &get(Value value) const { return values.at(value); }
  Data get(ValueRange range) const;
  Element scalar(Value value);
  /// One of scalars.
  const Array &array(Value value);
  /// A signed integer, which must be exact.
  int64_t integer(Value value);
  bool condition(Value value) { return integer(value) != 0; }
  Shape integers(ValueRange range);
  /// A list of sizes or offsets whose dynamic entries come from `dynamic`.
  Shape integers(ArrayRef<int64_t> constants, ValueRange dynamic);

  /// An array must have the sizes that the type of `value` promises.
  void set(Value value, Datum datum);
  void set(Value value, Array array) {
    set(value, std::make_shared<const Array>(std::move(array)));
  }
  void set(ValueRange range, ArrayRef<Datum> data);

  /// The element type of a scalar or shaped type.
  ElementType elementType(Type type);
  /// While it is set, elementType() gives the type that narrowed() does.
  bool narrowsTypes = false;
  Tensor toTensor(Type type, const Datum &datum);

  //===-- Memory ----------------------------------------------------------===//

  /// A new row-major array of uninitialised elements.
  Array allocate(ElementType type, Shape sizes);
  /// A new row-major array with the elements of `source`.
  Array copyOf(const Array &source);
  Element load(const Array &array, Indices point);
  void store(const Array &array, Indices point, const Element &element);
  void copy(const Array &source, const Array &target);
  void fill(const Array &target, const Element &element);
  /// Replaces an element in one step, and returns the old one. Updates of one
  /// `kind` may come in any order.
  Element update(const Array &array, Indices point, StringRef kind,
                 function_ref<Element(Element)> compute);

  /// Calls `visit` with each point of `sizes`, until the evaluation fails.
  void forEachPoint(Indices sizes, function_ref<void(Indices)> visit);

  /// The buffers of `memref.global`s. A kernel's module may have its own of the
  /// same name.
  llvm::DenseMap<Operation *, Array> globals;
  /// The buffers that are freed when the current function returns.
  std::vector<std::shared_ptr<Buffer>> stackBuffers;

  //===-- Control flow ----------------------------------------------------===//

  void run(Operation *op);
  /// Returns the operands of the terminator that leaves the region, or nothing
  /// after a failure.
  Data run(mlir::Region &region, ArrayRef<Datum> arguments);
  /// For a region that takes a point's coordinates and yields one element.
  Element runAt(mlir::Region &region, Indices point);
  Data call(Operation *function, ArrayRef<Datum> arguments);
  /// For a terminator: goes on in `block`.
  void jump(mlir::Block *block, ValueRange arguments);

  /// The iteration that the innermost linalg op is at.
  Indices iteration;

  //===-- Running in parallel ---------------------------------------------===//

  /// Increases with every allocation.
  int64_t now() const { return stepsTaken; }

  /// The parallel ops that are under way, outermost first.
  SmallVector<ParallelScope *, 2> parallelScopes;
  /// That of the launch which is under way.
  Workgroup *workgroup = nullptr;

  /// The memory and the grid of a Triton kernel; see kernelOf().
  std::shared_ptr<Kernel> kernel;

  /// What each thread has of its own.
  struct Activation {
    llvm::DenseMap<Value, Datum> values;
    std::vector<std::shared_ptr<Buffer>> stackBuffers;
    SmallVector<ParallelScope *, 2> parallelScopes;
    Indices iteration;
    Operation *currentOp;
    int callDepth, regionDepth;
  };
  Activation activation() const {
    return {values,    stackBuffers, parallelScopes, iteration,
            currentOp, callDepth,    regionDepth};
  }
  void resume(Activation other);

private:
  Element *address(const Array &array, Indices point);
  bool isAccessible(const Array &array) const;
  void note(const Array &array, const Element *element, Effect effect);
  bool spend(int64_t steps);

  std::optional<Profile> bounds;
  llvm::DenseMap<Value, Datum> values;
  llvm::DenseMap<mlir::OperationName, const Semantics *> semanticsCache;
  std::optional<Failure> firstFailure;
  Operation *currentOp = nullptr;
  mlir::Block *nextBlock = nullptr;
  int64_t stepsTaken = 0;
  int callDepth = 0, regionDepth = 0;
};

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_MACHINE_H
