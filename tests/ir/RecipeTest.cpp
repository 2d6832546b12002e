//===- RecipeTest.cpp - Reading and printing recipes ----------------------===//

#include "compiler/isolation/Isolated.h"
#include "support/process/Subprocess.h"
#include "tests/Support.h"

using namespace misfold;

static std::string errorOf(StringRef text) {
  return llvm::toString(testCompilers().readRecipe(text).takeError());
}

TEST(Recipe, ReadsFlagsWithQuotedOptions) {
  Recipe recipe = unwrap(
      parseRecipe(R"(-cse --canonicalize="top-down=false max-iterations=2")"));
  EXPECT_EQ(
      recipe,
      (Recipe{{"cse"}, {"canonicalize", "top-down=false max-iterations=2"}}));
  EXPECT_EQ(toString(recipe),
            "--cse --canonicalize='top-down=false max-iterations=2'");
}

TEST(Recipe, FlattensAPipelineAndKeepsItsNesting) {
  Recipe recipe = unwrap(parseRecipe(
      "builtin.module(func.func(cse, canonicalize{a={b,c}}), inline)"));
  EXPECT_EQ(recipe, (Recipe{{"cse", "", "", {"func.func"}},
                            {"canonicalize", "a={b,c}", "", {"func.func"}},
                            {"inline"}}));
  EXPECT_EQ(unwrap(parseRecipe(toString(recipe))), recipe);
  EXPECT_EQ(unwrap(parseRecipe("cse,inline")), (Recipe{{"cse"}, {"inline"}}));
}

TEST(Recipe, ErrorsNameTheirCause) {
  for (auto [text, cause] :
       {std::pair("--cse --nonesuch", "unknown pass 'nonesuch'"),
        {"--cse input.mlir", "'input.mlir'"},
        {"func.func(cse", "lacks a ')'"},
        {"func.fun(cse)", "unknown op 'func.fun'"},
        {"cse)", "unmatched ')'"},
        {"cse{a", "'}'"},
        {"--canonicalize=bogus=1", "'bogus=1'"}})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, errorOf(text)) << text;
}

TEST(Recipe, AShellReadsBackTheSameWords) {
  for (std::string word : {"", "a b", "--x=it's $HOME; `id`", "a\\b\"c", "*"})
    EXPECT_EQ(unwrap(runProgram({"sh", "-c", "printf %s " + shellCommand(word)},
                                "", {}))
                  .output,
              word);
}

TEST(Recipe, ScriptsWithTheSameNameAreParsedBackFromTheirText) {
  Recipe written = {{.name = "tile", .script = "first\n  nested\n"},
                    {"cse"},
                    {.name = "tile", .script = "second\n"},
                    {.name = "lower_1", .script = "third\n"}};
  numberScripts(written);
  Recipe read = unwrap(parseRecipe(toString(written)));
  readScripts(read, "func.func @f()\n" + scriptModule(written));
  EXPECT_EQ(read, written);
  EXPECT_EQ(read[2].name, "tile");
  EXPECT_EQ(read[3].name, "lower_1");
}

TEST(Recipe, StepsAreChosenFromTheCurrentIRUntilOneCrashes) {
  Case testCase = makeCase(R"(
    func.func @kernel(%x: i32) -> i32 {
      %dead = arith.addi %x, %x : i32
      %one = arith.constant 1 : i32
      %y = arith.subi %x, %one : i32
      return %y : i32
    })",
                           "");
  auto choose = [](const Payload &payload) {
    return countOps(payload.module) > 1 ? Step{"cse"}
                                        : Step{"plant", "fault=crash"};
  };
  testCase.recipe.assign(3, {.name = "open", .choose = choose});
  EXPECT_EQ(toString(settleIsolated(testCompilers(), testCase, 60)),
            "--cse --plant=fault=crash");
}
