//===- RecipeTest.cpp - Reading and printing recipes ----------------------===//

#include "core/Subprocess.h"
#include "tests/Support.h"

using namespace misfold;

static std::string errorOf(StringRef text) {
  return llvm::toString(testCompiler().readRecipe(text).takeError());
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
  EXPECT_EQ(errorOf("--cse --nonesuch"), "unknown pass 'nonesuch'");
  EXPECT_EQ(errorOf("--cse input.mlir"),
            "expected a flag such as --cse, not 'input.mlir'");
  EXPECT_EQ(errorOf("func.func(cse"), "the pipeline lacks a ')'");
  EXPECT_EQ(errorOf("func.fun(cse)"), "unknown op 'func.fun' in the pipeline");
  EXPECT_EQ(errorOf("cse)"), "the pipeline has an unmatched ')'");
  EXPECT_EQ(errorOf("cse{a"), "the options of 'cse' lack a '}'");
  EXPECT_EQ(errorOf("--canonicalize=bogus=1"),
            "pass 'canonicalize' rejects the options 'bogus=1'");
}

TEST(Recipe, AShellReadsBackTheSameWords) {
  for (std::string word : {"", "a b", "--x=it's $HOME; `id`", "a\\b\"c", "*"})
    EXPECT_EQ(unwrap(runProgram({"sh", "-c", "printf %s " + shellCommand(word)},
                                "", {}))
                  .output,
              word);
}
