//===- LearnTest.cpp - Learning a user's ops from examples ----------------===//

#include "generators/learned/Learn.h"
#include "generators/learned/Example.h"
#include "ir/case/CaseFile.h"
#include "tests/Support.h"

namespace misfold {
namespace {

using Shapes = std::vector<Shape>;
using Verifier = std::function<bool(const Shapes &, Operation *)>;

/// A compiler that only verifies. `verifier` is given the shapes of the op's
/// operands and results.
struct VerifyingCompiler : Compiler {
  const CompilerDescription &describe() const override { return description; }
  std::optional<Failure> run(const Step &, ModuleOp) override { return {}; }
  TraceResult trace(const Step &, ModuleOp, SnapshotJudge) override {
    return {};
  }
  std::vector<bool> reads(ArrayRef<std::string> programs) const override {
    std::vector<bool> isValid;
    for (const std::string &text : programs) {
      Example example(text, *context);
      Shapes shapes;
      for (Type type : example.op()->getOperandTypes())
        shapes.push_back(sizesOf(type).vec());
      shapes.push_back(sizesOf(example.op()->getResult(0).getType()).vec());
      isValid.push_back(verifier(shapes, example.op()));
    }
    return isValid;
  }

  Expected<std::string> translate(StringRef, bool) const override {
    return makeError("1:9: expected ::my::Kind to be one of: sum, max, min");
  }

  CompilerDescription description;
  mlir::MLIRContext *context = nullptr;
  Verifier verifier;
};

/// Learns from one op with these operand types, attributes and result type.
LearnedOp learnFrom(ArrayRef<StringRef> operands, StringRef attributes,
                    StringRef result, Verifier verifier) {
  CompilerSet compilers;
  compilers.context().allowUnregisteredDialects();
  std::vector<std::string> names, arguments;
  for (auto [i, type] : llvm::enumerate(operands)) {
    names.push_back(formatv("%a{0}", i));
    arguments.push_back(formatv("%a{0}: {1}", i, type));
  }
  std::string text = formatv(
      "func.func @{0}({1}) -> {2} {{\n%0 = \"my.op\"({3}) {4} : ({5}) -> {2}\n"
      "return %0 : {2}\n}",
      outlinedName, llvm::join(arguments, ", "), result,
      llvm::join(names, ", "), attributes, llvm::join(operands, ", "));
  VerifyingCompiler tool;
  tool.context = &compilers.context();
  tool.verifier = std::move(verifier);
  return learnOps({{"my.op", {text}}}, tool, compilers.context()).at(0);
}

/// A letter for each free number, "=" for a fixed one, and a formula.
std::string describeRules(const OpForm &form) {
  std::vector<std::string> words;
  for (const NumberRule &rule : form.numbers) {
    std::string a(1, char('a' + rule.a)), b(1, char('a' + rule.b));
    words.push_back(rule.kind == NumberRule::Fixed  ? "="
                    : rule.kind == NumberRule::Free ? a
                    : rule.kind == NumberRule::Sum  ? formatv("{0}+{1}", a, b)
                                                    : std::string("?"));
  }
  return llvm::join(words, " ");
}

int64_t integerOf(Operation *op, StringRef name) {
  return cast<mlir::IntegerAttr>(attributesOf(op).get(name)).getInt();
}

constexpr StringRef square = "tensor<4x4xf32>";

TEST(Learn, SeparatesSizesThatAreEqualByAccident) {
  LearnedOp matmul =
      learnFrom({square, square}, "", square, [](const Shapes &s, Operation *) {
        return s[0][1] == s[1][0] && s[2] == Shape{s[0][0], s[1][1]};
      });
  EXPECT_EQ(describeRules(matmul.forms.at(0)), "a b b d a d");
}

TEST(Learn, FreesASizeThatMayOnlyShrink) {
  LearnedOp op = learnFrom({"tensor<4xf32>"}, "", "tensor<4xf32>",
                           [](const Shapes &s, Operation *) {
                             return s[1][0] <= s[0][0] && s[0][0] == 4;
                           });
  EXPECT_EQ(describeRules(op.forms.at(0)), "= b");
}

TEST(Learn, FindsTheSumOfAConcatenation) {
  LearnedOp concat = learnFrom(
      {"tensor<2x4xf32>", "tensor<2x4xf32>"}, "", square,
      [](const Shapes &s, Operation *) {
        return s[0][1] == s[1][1] && s[2] == Shape{s[0][0] + s[1][0], s[0][1]};
      });
  EXPECT_EQ(describeRules(concat.forms.at(0)), "a b c b a+c b");
}

TEST(Learn, TiesAnAttributeToASize) {
  LearnedOp top = learnFrom({"tensor<8xf32>"}, "<{k = 3}>", "tensor<3xf32>",
                            [](const Shapes &s, Operation *op) {
                              return s[1][0] == integerOf(op, "k");
                            });
  EXPECT_EQ(describeRules(top.forms.at(0)), "a b b");
}

TEST(Learn, FindsTheOtherAxisOfAReduction) {
  LearnedOp sum =
      learnFrom({"tensor<2x5xf32>"}, "<{axis = 1}>", "tensor<2xf32>",
                [](const Shapes &s, Operation *op) {
                  int64_t axis = integerOf(op, "axis");
                  return (axis == 0 || axis == 1) && s[1][0] == s[0][1 - axis];
                });
  ASSERT_EQ(sum.forms.size(), 2U);
  EXPECT_EQ(describeRules(sum.forms[0]), "a b a =");
  EXPECT_EQ(describeRules(sum.forms[1]), "a b b =");
}

TEST(Learn, AsksTheParserForTheCasesOfAnEnum) {
  LearnedOp op = learnFrom({square}, "<{kind = #my<kind max>}>", square,
                           [](const Shapes &, Operation *) { return true; });
  EXPECT_EQ(llvm::join(op.attributeValues["kind"], " "),
            "#my<kind max> #my<kind sum> #my<kind min>");
}

TEST(Learn, KeepsToTheTypesThatTheVerifierAccepts) {
  LearnedOp op =
      learnFrom({square}, "", square, [](const Shapes &s, Operation *op) {
        Type element = mlir::getElementTypeOrSelf(op->getOperand(0));
        return s[0] == s[1] && s[0][0] > 0 &&
               (element.isF32() || element.isBF16());
      });
  EXPECT_EQ(op.forms.at(0).elementTypes, std::vector<std::string>{"bf16"});
  EXPECT_FALSE(op.forms.at(0).allowsDynamicSizes);
}

} // namespace
} // namespace misfold
