//===- Learn.cpp - Learning how a user's ops may be used ------------------===//

#include "generators/learned/Learn.h"

#include "generators/learned/Example.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/Regex.h"

#include <deque>

using namespace mlir;

namespace misfold {

/// Limits on the work for one op, and on the questions about one of its forms
/// in one round.
static constexpr size_t maxExamples = 4, maxForms = 8, maxAttributeValues = 16,
                        maxQuestions = 256;
/// A set of more sizes than this that must be equal is found only if no other
/// size has the same value in the example.
static constexpr size_t maxGroupSize = 5;

int64_t NumberRule::derive(ArrayRef<int64_t> numbers) const {
  auto x = uint64_t(numbers[a]), y = uint64_t(numbers[b]);
  return int64_t(kind == Sum       ? x + y
                 : kind == Product ? x * y
                                   : x - y + (kind == Window));
}

namespace {
/// Collects questions for the verifier, since a tool without the agent takes a
/// process for each batch.
class Questions {
public:
  explicit Questions(const Compiler &tool) : tool(tool) {}

  /// Has answer() call `onValid` if the verifier accepts `example`.
  void ask(const Example &example, std::function<void()> onValid) {
    texts.push_back(example.text());
    actions.push_back(std::move(onValid));
  }
  void answer() {
    for (auto [isValid, action] : llvm::zip_equal(
             tool.reads(std::exchange(texts, {})), std::exchange(actions, {})))
      if (isValid)
        action();
  }

private:
  const Compiler &tool;
  std::vector<std::string> texts;
  std::vector<std::function<void()>> actions;
};

/// A form whose rules are being learned.
struct FormStudy {
  FormStudy(OpForm &form, MLIRContext &context)
      : form(form), example(form.text, context), numbers(example.numbers()),
        numSizes(example.countSizes()) {
    form.numbers.resize(numbers.size());
  }

  bool isFixed(unsigned i) const {
    return form.numbers[i].kind == NumberRule::Fixed;
  }
  void askWith(Questions &questions, const Shape &changed,
               std::function<void()> onValid) const {
    if (llvm::any_of(ArrayRef(changed).take_front(numSizes),
                     [](int64_t size) { return size < 0; }))
      return;
    Example copy = example.clone();
    copy.setNumbers(changed);
    questions.ask(copy, std::move(onValid));
  }

  OpForm &form;
  Example example;
  Shape numbers;
  size_t numSizes;
};
} // namespace

//===-- Choosing the examples ---------------------------------------------===//

static OpForm formOf(const Example &example) {
  OpForm form{example.text()};
  llvm::append_range(form.operandKinds,
                     llvm::map_range(example.op()->getOperandTypes(), kindOf));
  llvm::append_range(form.resultKinds,
                     llvm::map_range(example.op()->getResultTypes(), kindOf));
  return form;
}

static void noteAttributes(LearnedOp &learned, ArrayRef<Example> examples) {
  for (const Example &example : examples)
    for (NamedAttribute attribute : attributesOf(example.op()))
      learned.attributeValues[attribute.getName().str()];
  for (auto &[name, values] : learned.attributeValues)
    for (const Example &example : examples) {
      Attribute value = attributesOf(example.op()).get(name);
      std::string text = value ? formatv("{0}", value).str() : "";
      if (values.size() < maxAttributeValues &&
          !llvm::is_contained(values, text))
        values.push_back(text);
    }
}

/// Adds the cases of an enum attribute that no test has. `values` are texts
/// such as `#acme.kind<sum>`. For a keyword that it does not know, the parser
/// that TableGen writes lists all the cases.
static void addEnumCases(std::vector<std::string> &values,
                         const Compiler &tool) {
  static const llvm::Regex keyword("^(#[^<]*<([^ <>]* )?)[A-Za-z_0-9]+>$");
  SmallVector<StringRef> groups;
  if (!keyword.match(*std::ranges::max_element(values), &groups))
    return;
  std::string start = groups[1].str();
  std::string message = llvm::toString(
      tool.translate("module attributes {misfold.probe = " + start +
                         "misfold_probe>} {}",
                     /*isGeneric=*/true)
          .takeError());
  SmallVector<StringRef> cases;
  llvm::SplitString(StringRef(message).split(" to be one of: ").second, cases,
                    ", ");
  for (StringRef name : cases)
    if (std::string text = start + name.str() + ">";
        values.size() < maxAttributeValues && keyword.match(text) &&
        !llvm::is_contained(values, text))
      values.push_back(text);
}

/// Takes examples that differ in more than their sizes and their floats, since
/// the generator varies those anyway.
static void chooseForms(LearnedOp &learned, ArrayRef<Example> examples,
                        Questions &questions) {
  std::set<std::vector<std::string>> seen;
  for (const Example &example : examples) {
    OpForm form = formOf(example);
    std::vector<std::string> key = form.operandKinds;
    llvm::append_range(key, form.resultKinds);
    for (int64_t number :
         llvm::drop_begin(example.numbers(), example.countSizes()))
      key.push_back(std::to_string(number));
    for (Region &region : example.op()->getRegions())
      for (Operation &inner : region.getOps())
        key.push_back(inner.getName().getStringRef().str());
    if (seen.size() < 4 * maxExamples && seen.insert(key).second)
      questions.ask(example, [&learned, form] {
        if (learned.forms.size() < maxExamples)
          learned.forms.push_back(form);
      });
  }
}

/// The other values of an attribute that may be an axis or a permutation of
/// `rank` dimensions.
static SmallVector<Attribute> otherAxes(Attribute attribute, int64_t rank) {
  SmallVector<Attribute> others;
  if (auto axis = dyn_cast<IntegerAttr>(attribute);
      axis && axis.getValue().getBitWidth() >= 8 && axis.getValue().ult(rank))
    for (int64_t d = 0; d < rank; ++d)
      others.push_back(IntegerAttr::get(axis.getType(), d));
  if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute);
      list && list.size() == rank && isPermutationVector(list.asArrayRef())) {
    auto order = llvm::to_vector(llvm::seq(rank));
    while (std::ranges::next_permutation(order).found)
      others.push_back(DenseI64ArrayAttr::get(list.getContext(), order));
  }
  llvm::erase(others, attribute);
  return others;
}

/// Adds forms with another axis or permutation. The result's shape may change
/// with it, so this tries each arrangement of the first operand's sizes.
static void askForAxes(LearnedOp &learned, MLIRContext &context,
                       Questions &questions) {
  Example example(learned.forms.front().text, context);
  Operation *op = example.op();
  if (op->getNumOperands() == 0)
    return;
  Shape operand = sizesOf(op->getOperand(0).getType()).vec();
  size_t rank = sizesOf(op->getResult(0).getType()).size();
  if (operand.size() > 4 || rank > operand.size())
    return;
  std::set<Shape> shapes = {sizesOf(op->getResult(0).getType()).vec()};
  for (size_t d = 0; d < operand.size() && rank == operand.size(); ++d) {
    Shape reduced = operand;
    reduced[d] = 1;
    shapes.insert(reduced);
  }
  Shape order = operand;
  llvm::sort(order);
  do
    shapes.insert(ArrayRef(order).take_front(rank).vec());
  while (std::ranges::next_permutation(order).found);

  for (NamedAttribute attribute : attributesOf(op))
    for (Attribute value :
         otherAxes(attribute.getValue(), std::ssize(operand))) {
      auto isFound = std::make_shared<bool>();
      for (const Shape &shape : shapes) {
        Example copy = example.clone();
        Shape numbers = copy.numbers();
        llvm::copy(shape, numbers.begin() + ptrdiff_t(copy.firstSizeOf(
                                                op->getNumOperands())));
        copy.setNumbers(numbers);
        copy.setAttribute(attribute.getName(), value);
        questions.ask(copy, [&learned, isFound, form = formOf(copy)] {
          if (!std::exchange(*isFound, true) && learned.forms.size() < maxForms)
            learned.forms.push_back(form);
        });
      }
    }
}

//===-- Generalizing one form ---------------------------------------------===//

static void askForTypes(FormStudy &study, Questions &questions) {
  Example dynamic = study.example.clone();
  dynamic.makeSizesDynamic();
  questions.ask(dynamic, [&study] { study.form.allowsDynamicSizes = true; });

  Type main = study.example.mainElement();
  if (!main)
    return;
  using T = ElementType;
  for (T other : {T::f32(), T::f16(), T::bf16(), T::f64(), T::integer(8),
                  T::integer(16), T::integer(32), T::integer(64)}) {
    Type type = toType(main.getContext(), other);
    // A lax verifier may let a float op have integers, which no pass expects.
    if (type == main || type.isFloat() != main.isFloat() || main.isIndex() ||
        main.isInteger(1))
      continue;
    Example copy = study.example.clone();
    copy.replaceMainElement(type);
    questions.ask(copy, [&study, type] {
      study.form.elementTypes.push_back(formatv("{0}", type));
    });
  }
}

/// Makes the numbers of `group` one free number, if they can all change
/// together. An inequality may forbid one direction, so this tries both.
static void askForGroup(FormStudy &study, const std::vector<unsigned> &group,
                        Questions &questions) {
  auto makeFree = [&study, group] {
    if (llvm::all_of(group, [&](unsigned i) { return study.isFixed(i); }))
      for (unsigned i : group)
        study.form.numbers[i] = {NumberRule::Free, group.front()};
  };
  auto askFor = [&](int64_t value) {
    Shape changed = study.numbers;
    for (unsigned i : group)
      changed[i] = value;
    study.askWith(questions, changed, makeFree);
  };
  int64_t value = study.numbers[group.front()];
  if (std::abs(value) > INT32_MAX)
    return;
  askFor(value == 0 ? 1 : 2 * value);
  // A size of 1 would prove nothing, since it may be broadcast.
  if (value > 2)
    askFor(value - 1);
}

/// Asks about each set of `size` fixed numbers that are equal in the example.
/// The caller goes from small sets to large, so that each group is minimal.
static void askForGroups(FormStudy &study, size_t size, Questions &questions) {
  std::map<int64_t, std::vector<unsigned>> equal;
  for (auto [i, number] : llvm::enumerate(study.numbers))
    if (study.isFixed(i))
      equal[number].push_back(i);
  size_t asked = 0;
  for (const std::vector<unsigned> &all : llvm::make_second_range(equal)) {
    if (all.size() < size)
      continue;
    std::vector<char> isChosen(all.size(), size > maxGroupSize);
    std::fill_n(isChosen.begin(), size, true);
    do {
      std::vector<unsigned> group;
      for (auto [i, chosen] : llvm::zip_equal(all, isChosen))
        if (chosen)
          group.push_back(i);
      askForGroup(study, group, questions);
    } while (++asked < maxQuestions &&
             std::ranges::prev_permutation(isChosen).found);
  }
}

/// Looks for a result size that is computed from two numbers, none of which can
/// change on its own: the sum in a concatenation, for example.
static void askForFormulas(FormStudy &study, Questions &questions) {
  size_t firstResult =
      study.example.firstSizeOf(study.example.op()->getNumOperands());
  SmallVector<unsigned> results, sources;
  for (unsigned i = 0; i < study.numbers.size(); ++i)
    if (study.isFixed(i) && std::abs(study.numbers[i]) <= INT32_MAX)
      (i >= firstResult && i < study.numSizes ? results : sources).push_back(i);
  auto askFor = [&](unsigned result, NumberRule rule) {
    Shape changed = study.numbers;
    changed[rule.a] += 3;
    changed[rule.b] += 1;
    changed[result] = rule.derive(changed);
    study.askWith(questions, changed, [&study, result, rule] {
      if (!study.isFixed(result))
        return;
      study.form.numbers[result] = rule;
      for (unsigned i : {rule.a, rule.b})
        study.form.numbers[i] = {NumberRule::Free, i};
    });
  };
  using enum NumberRule::Kind;
  size_t asked = 0;
  for (unsigned result : results)
    for (unsigned a : sources)
      for (unsigned b : sources)
        for (NumberRule::Kind kind : {Sum, Product, Difference, Window})
          if (NumberRule rule{kind, a, b};
              a != b && rule.derive(study.numbers) == study.numbers[result] &&
              ++asked <= maxQuestions)
            askFor(result, rule);
}

std::vector<LearnedOp> learnOps(const ExamplesByOp &examples,
                                const Compiler &tool, MLIRContext &context) {
  Questions questions(tool);
  std::vector<LearnedOp> ops(examples.size());
  for (auto [learned, named] : llvm::zip_equal(ops, examples)) {
    const auto &[name, texts] = named;
    learned.name = name;
    std::vector<Example> parsed;
    for (const std::string &text : texts)
      parsed.emplace_back(text, context);
    noteAttributes(learned, parsed);
    for (auto &values : llvm::make_second_range(learned.attributeValues))
      addEnumCases(values, tool);
    chooseForms(learned, parsed, questions);
  }
  questions.answer();
  std::erase_if(ops, [](const LearnedOp &op) { return op.forms.empty(); });
  for (LearnedOp &learned : ops)
    askForAxes(learned, context, questions);
  questions.answer();

  std::deque<FormStudy> studies;
  for (LearnedOp &learned : ops)
    for (OpForm &form : learned.forms)
      askForTypes(studies.emplace_back(form, context), questions);
  for (size_t size = 1; size <= maxGroupSize + 1; ++size) {
    for (FormStudy &study : studies)
      askForGroups(study, size, questions);
    questions.answer();
  }
  for (FormStudy &study : studies)
    askForFormulas(study, questions);
  questions.answer();
  return ops;
}

} // namespace misfold
