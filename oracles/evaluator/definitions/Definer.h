//===- Definer.h - Builds the function that defines one op ----------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_DEFINER_H
#define MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_DEFINER_H

#include "oracles/evaluator/definitions/Definitions.h"
#include "oracles/evaluator/definitions/Expr.h"

#include "mlir/IR/Builders.h"

namespace misfold {

/// misfold's own ops, with which a definition says what upstream ops cannot,
/// such as that an order is unspecified. dialects/Unordered.cpp evaluates them.
inline constexpr llvm::StringLiteral slackOp = "misfold.slack",
                                     scatterOp = "misfold.scatter",
                                     sortOp = "misfold.sort",
                                     requireOp = "misfold.require",
                                     preferBelowOp = "misfold.prefer_below";

class Definer {
public:
  explicit Definer(Operation *op);
  /// Makes the function return `results`, which must fit the op's.
  Definition finish(const Exprs &results);

  Operation *const op;
  mlir::OpBuilder builder;

  //===-- The op ----------------------------------------------------------===//

  /// The function's argument for `value`, which is from around the op.
  Expr use(Value value);
  Expr operand(int64_t number) { return use(rawOperand(number)); }
  Value rawOperand(int64_t number) const;
  /// The operands from `first` up to `end`.
  Exprs operands(int64_t first, int64_t end);
  Exprs operands() { return operands(0, op->getNumOperands()); }
  /// A zero with the element type of `type`.
  Expr zeroOf(Type type);
  Expr resultZero(int64_t number = 0);
  /// The sizes of the first result, which must be static.
  Exprs resultSizes();

  template <typename Attr>
  Attr attribute(StringRef name) const {
    auto found = op->getAttrOfType<Attr>(name);
    requireValid(bool(found), "the attribute '" + name +
                                  "' is missing or has the wrong type");
    return found;
  }
  int64_t integer(StringRef name) const {
    return attribute<mlir::IntegerAttr>(name).getValue().getSExtValue();
  }
  /// An array or a dense attribute of integers; `absent` if there is none.
  Axes integers(StringRef name, const Axes &absent = {}) const;
  bool flag(StringRef name) const;

  /// Emits the ops of the op's region `number`, on the scalars `arguments`.
  Exprs applyRegion(unsigned number, const Exprs &arguments);

  //===-- Scalars ---------------------------------------------------------===//

  Operation *emit(const Twine &name, const Exprs &operands,
                  mlir::TypeRange results,
                  ArrayRef<mlir::NamedAttribute> attributes = {});
  Expr constant(Type type, double number);
  Expr index(int64_t number);
  Exprs indices(const Axes &numbers);
  Expr boolean(bool value) {
    return constant(builder.getI1Type(), value ? 1 : 0);
  }
  /// An f32 that may be anything from -1 to 1. In concrete mode it is 0.
  Expr slack() const { return anySlack; }

  //===-- Tensors ---------------------------------------------------------===//

  /// A tensor that a loop nest reads, and the loop along each of its
  /// dimensions. For a negative loop, the index is always 0.
  struct Read {
    Expr tensor;
    Axes loops;
  };
  struct Iteration {
    Exprs point;
    /// An element of each Read.
    Exprs in;
    /// The results so far, in a reduction.
    Exprs partial;
  };
  using Body = function_ref<Exprs(const Iteration &)>;
  using Element = function_ref<Expr(const Exprs &)>;

  /// Tensors of `sizes`, each of whose elements is reduced from `inits` over
  /// further loops of `reduced`. Float sums and products are in any order.
  Exprs reduce(const Exprs &sizes, const Exprs &reduced,
               const std::vector<Read> &reads, const Exprs &inits, Body body);
  /// The same with one tensor, which is the sum of `term` in the type of
  /// `zero`.
  Expr sum(const Exprs &sizes, const Exprs &reduced,
           const std::vector<Read> &reads, const Expr &zero,
           function_ref<Expr(const Iteration &)> term);
  /// Builds a tensor of `sizes`, by calling `element` with the indices of each
  /// element, as `tensor.generate` does.
  Expr generate(const Exprs &sizes, Element element);
  Expr splat(const Exprs &sizes, const Expr &scalar);
  /// A tensor of `sizes`, whose dimensions `read.loops` run along
  /// `read.tensor`.
  Expr broadcast(const Exprs &sizes, const Read &read);
  /// `element` of each set of corresponding elements. Scalars and tensors of
  /// rank 0 are repeated.
  Expr map(const Exprs &tensors, Element element);
  Expr reshape(const Expr &tensor, const Exprs &sizes);
  /// The part of `tensor` that starts at its origin and has `sizes`.
  Expr corner(const Expr &tensor, const Exprs &sizes);
  /// Runs `step` with each index below `count`, on the tensors of the last
  /// step.
  Exprs iterate(const Expr &count, const Exprs &first,
                function_ref<Exprs(const Expr &, const Exprs &)> step);

  using Combiner = function_ref<Exprs(const Exprs &old, const Exprs &update)>;
  /// Combines each element of `updates`, in any order, into the element of
  /// `targets` at its row-major position in `positions`; or nowhere for -1.
  Exprs scatter(const Exprs &targets, const Expr &positions,
                const Exprs &updates, Combiner combine);
  /// A scatter that replaces the elements.
  Expr overwrite(const Expr &target, const Expr &positions,
                 const Expr &updates);
  /// A tensor of `sizes` that counts how often `positions` has each position.
  Expr countAt(const Expr &positions, const Exprs &sizes);
  /// Sorts `tensors` together along `axis`. `isBefore` compares two positions,
  /// and gets the elements of all the tensors at each.
  Exprs sort(const Exprs &tensors, int64_t axis, bool isStable,
             function_ref<Expr(const Exprs &, const Exprs &)> isBefore);
  /// It is undefined behaviour unless all of the booleans in `tensor` hold.
  void requireAll(const Expr &tensor, StringRef otherwise);
  /// Asks for inputs that keep the integers of `tensor` in [0, `limit`).
  void preferBelow(const Expr &tensor, const Expr &limit);

private:
  /// Gives `region` a block with an argument for the element type of each of
  /// `models`. The block yields what `body` makes of those arguments.
  Exprs fill(mlir::Region &region, const Exprs &models, StringRef terminator,
             function_ref<Exprs(const Exprs &)> body);
  Exprs applyBlock(mlir::Block &block, const Exprs &arguments, int depth);
  /// The results of `made`, with the signedness of `models`.
  Exprs resultsOf(Operation *made, const Exprs &models);
  Expr empty(const Exprs &sizes, const Expr &model);

  Definition definition;
  Expr anySlack;
};

/// The row-major position of `point` among `sizes`, or -1 if it is outside.
Expr positionOf(Definer &d, const Exprs &point, const Exprs &sizes);

/// a[0], b[0], a[1], b[1] and so on, as a comparator takes them.
Exprs interleaved(const Exprs &a, const Exprs &b);

/// The definitions, by the op's name. The other files of this folder fill it.
struct DefinitionTable {
  static const DefinitionTable &get();

  using Rule = std::function<Exprs(Definer &)>;
  /// What the elementwise op gives for one element of each operand.
  using ScalarRule = std::function<Expr(Operation *, const Exprs &)>;

  llvm::StringMap<Rule> rules;
  /// The ops that may also be in the region of a reduction or a sort.
  llvm::StringMap<ScalarRule> scalarRules;
};

void addIreeDefinitions(DefinitionTable &table);
void addStablehloElementwise(DefinitionTable &table);
void addStablehloIndexing(DefinitionTable &table);
void addStablehloLayouts(DefinitionTable &table);
void addStablehloProducts(DefinitionTable &table);
void addStablehloReductions(DefinitionTable &table);
void addTorchElementwise(DefinitionTable &table);
void addTorchIndexing(DefinitionTable &table);
void addTorchLayers(DefinitionTable &table);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_DEFINER_H
