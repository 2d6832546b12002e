//===- RunLinesTest.cpp - Tests of reading pipelines from RUN lines -------===//

#include "ir/runlines/RunLines.h"

#include <gtest/gtest.h>

using namespace misfold;

using Lines = std::vector<std::string>;

/// The passes of each RunLine found in `text`, or "!" for a line that cannot be
/// followed.
static Lines passesOf(StringRef text, StringRef path = "dir/a.mlir",
                      StringRef ownTool = "") {
  Lines all;
  for (const RunLine &run : readRunLines(path, text, ownTool))
    all.push_back(run.obstacle.empty() ? run.passes : "!");
  return all;
}

/// `commands` with "// RUN: " before each of its lines.
static std::string script(StringRef commands) {
  std::string text;
  for (StringRef line; !commands.empty();
       text += "// RUN: " + line.str() + "\n")
    std::tie(line, commands) = commands.split('\n');
  return text;
}

static void expectPasses(StringRef commands, const Lines &passes) {
  EXPECT_EQ(passesOf(script(commands)), passes) << commands.str();
}

/// Expects the last RunLine to have an obstacle whose message contains `cause`.
static void expectObstacle(StringRef commands, StringRef cause) {
  std::vector<RunLine> runs = readRunLines("dir/a.mlir", script(commands));
  std::string obstacle = runs.empty() ? "" : runs.back().obstacle;
  EXPECT_TRUE(StringRef(obstacle).contains(cause))
      << commands.take_front(200).str() << "\ngives: " << obstacle;
}

static std::string repeat(StringRef text, int count) {
  std::string all;
  while (count-- > 0)
    all += text;
  return all;
}

TEST(RunLines, FindDirectivesWhereLitDoes) {
  for (std::string start :
       {"/// RUN:", "// DRY-RUN:", "# RUN:", "RUN:", "\"a.b\"() // \"x RUN:"})
    EXPECT_EQ(passesOf(start + " mlir-opt %s -a\r\n"), Lines{"--a"}) << start;
  EXPECT_EQ(passesOf("func.func @\"\\\" // RUN: tool %s\"()"), Lines());
  EXPECT_EQ(passesOf("// REQUIRES: x RUN: mlir-opt %s -a"), Lines());
  EXPECT_EQ(passesOf("// END. not yet\n// RUN: mlir-opt %s -a\n"
                     "// END.\n// RUN: mlir-opt %s -b"),
            Lines{"--a"});
}

TEST(RunLines, JoinContinuationLines) {
  expectPasses("mlir-opt %s -a | \\ \nmlir-opt \\\n-b", {"--a --b"});
  EXPECT_EQ(passesOf("// RUN: mlir-opt %s -a\\\n// prose\n// RUN:b"),
            Lines{"--ab"});
  expectObstacle("mlir-opt %s -a \\", "no RUN: line continues it");
  EXPECT_EQ(passesOf("// RUN: mlir-opt %s \\\n// DEFINE: %{a} = b"),
            Lines{"!"});
}

TEST(RunLines, ExpandDefinitionsInLitsOrder) {
  EXPECT_EQ(passesOf("// DEFINE: %{more} = -c=%S/lib \\\n"
                     "// DEFINE:   -e\n"
                     "// DEFINE: %{opt} = mlir-opt %s %{more}\n"
                     "// RUN: %{opt}\n"
                     "// REDEFINE: %{more} = -d=%%{more}\n"
                     "// RUN: %{opt}"),
            (Lines{"--c=dir/lib --e", "--d='%{more}'"}));
  // A definition cannot refer to one that is defined after it.
  EXPECT_EQ(passesOf("// DEFINE: %{opt} = mlir-opt %s %{more}\n"
                     "// DEFINE: %{more} = -a\n// RUN: %{opt}"),
            Lines{"!"});
  EXPECT_EQ(passesOf("// REDEFINE: %{configured} = -a\n"
                     "// RUN: mlir-opt %s %{configured}"),
            Lines{"--a"});
}

TEST(RunLines, FollowBothBranchesOfIf) {
  expectPasses("mlir-opt %s %if x %{-a%} %else %{-b%} -c",
               {"--a --c", "--b --c"});
  expectPasses("%if x %{ mlir-opt %s %if y %{-a%} %}", {"--a", ""});
  expectPasses("mlir-opt %s %if x %{-a%} %if !x %{-b%}", {"--a", "--b"});
  expectPasses("mlir-opt %s -a %if x %{| FileCheck %s%}", {"--a"});
  expectPasses("mlir-opt %s %if x %{-a%} %else %{-b%} -o %t\nmlir-opt %t -c",
               {"--a --c", "--b --c"});
  expectObstacle("%if x %{ mlir-opt %s", "lacks a '%}'");
  expectObstacle("%if x mlir-opt %s", "lacks a '%{'");
  expectObstacle("%if x %{%} %else mlir-opt %s", "%else");
}

TEST(RunLines, KnowTheFileByAnyName) {
  for (std::string file : {"%s", "%/s", "%{s:real}", "%{/s:real}", "'%s'",
                           "%S/a.mlir", "%p/./a.mlir", "%S/x/../a.mlir",
                           "%S/%{s:basename}", "a.mlir", "< %s", "- <%s"})
    expectPasses("mlir-opt -a " + file, {"--a"});
  expectPasses("cd %S && mlir-opt a.mlir -a", {"--a"});
  for (StringRef path :
       {"a b/c d.mlir", "-", "a.mlir", "/a.mlir", "%t/$a.mlir"})
    EXPECT_EQ(passesOf(script("cat %s | mlir-opt - -a"), path), Lines{"--a"})
        << path.str();
  EXPECT_EQ(passesOf(script("mlir-opt %s -a=%S/b"), "a.mlir"), Lines{"--a=b"});
  expectPasses("mlir-opt %s -a=%(line+2) -b=%s", {"--a=3 --b=dir/a.mlir"});
}

TEST(RunLines, KnowOptToolsAndTheirWrappers) {
  for (std::string tool :
       {"my_opt", "mlir-opt-22", "bin/mlir-opt.exe", "%my-opt", "%{mlir_opt}",
        "%tools/x-opt", "env -u A B=c mlir-opt", "A=b mlir-opt",
        "timeout -s KILL 10s mlir-opt", "time -p mlir-opt",
        "%dbg(here) mlir-opt", "not not mlir-opt"})
    expectPasses(tool + " %s -a", {"--a"});
  EXPECT_EQ(passesOf(script("bin/acmec %s -a"), "a.mlir", "acmec"),
            Lines{"--a"});
}

TEST(RunLines, KeepPassesAndDropTheToolsOwnFlags) {
  expectPasses("cat %s | %my_opt -load-store -debug", {"--load-store"});
  expectPasses("my-opt -split-input-file %s -a=\"x y\" -o %t "
               "--mlir-print-local-scope -b 2>&1 | FileCheck %s -v",
               {"--a='x y' --b"});
  expectPasses("mlir-opt < %s -pass-pipeline 'm(a{b=\"|\"})'",
               {"--pass-pipeline='m(a{b=\"|\"})'"});
  expectPasses("(mlir-opt -p m(a) %s)", {"--p='m(a)'"});
  expectPasses("mlir-opt --load-pass-plugin %lib/p%shlibext %s --irdl-file x "
               "--mlir-print-ir-after cse -a --run-reproducer",
               {"--a"});
  expectPasses("mlir-opt %s -a='$x'", {"--a='$x'"});
  // mlir-opt would take the word after a pass for a second input file, not for
  // the pass's options.
  expectObstacle("mlir-opt %s -a \"b=c\"", "'b=c'");
}

TEST(RunLines, DescribeAChain) {
  std::vector<RunLine> runs = readRunLines(
      "a.mlir",
      "\n" +
          script(
              "mlir-opt %s --split-input-file='// CUT' -o %t\n"
              "mlir-opt %t --split-input-file=x -allow-unregistered-dialect\n"
              "mlir-opt %s -split-input-file "
              "-allow-unregistered-dialect=false"));
  ASSERT_EQ(runs.size(), 2u);
  EXPECT_EQ(runs[0].line, 2);
  EXPECT_EQ(runs[0].splitMarker, "// CUT");
  EXPECT_TRUE(runs[0].allowsUnregistered);
  EXPECT_EQ(runs[1].line, 4);
  EXPECT_EQ(runs[1].splitMarker, "");
  EXPECT_FALSE(runs[1].allowsUnregistered);
}

TEST(RunLines, FollowTemporaryFiles) {
  for (std::string write :
       {"-o %t", "-o=%t", "> %t", ">>%t", "&> %t", "1>%t 2>&1", "| tee %t",
        "-o - | cat > %t", "-o %t.x && cp %t.x %t", "-o %t1; mv %t1 %/t"})
    expectPasses("mlir-opt %s -a " + write + "\nmlir-opt %t -b | FileCheck %s",
                 {"--a --b"});
  expectPasses(
      "mlir-opt %s -a -o %t\nFileCheck %s --input-file=%t\nmlir-opt %t -b",
      {"--a", "--a --b"});
  expectPasses("mlir-opt %s -a -o %t\nmlir-opt %t -b\nmlir-opt %t -c",
               {"--a --b", "--a --c"});
  expectPasses("mlir-opt %s -a -o %t\nmlir-opt %S/b.mlir -o %t\nmlir-opt %t -b",
               {"--a"});
  expectPasses(
      "mlir-opt %s -a -o %t\nrm -f %t\nmlir-opt %s -b >> %t\nmlir-opt %t -c",
      {"--a", "--b --c"});
  expectPasses("mkdir %t && cp %s %t && cd %t\nmlir-opt a.mlir -a", {"--a"});
  expectPasses("mlir-opt %s -a > %tout; mlir-opt %tout -b", {"--a --b"});
}

TEST(RunLines, FollowListsAndGroups) {
  expectPasses("mlir-opt %s -a && mlir-opt %s -b || mlir-opt %s -c",
               {"--a", "--b", "--c"});
  expectPasses("(cd %S; mlir-opt %s -a) | mlir-opt -b", {"--a --b"});
  expectPasses("(mlir-opt %s -a || true) | FileCheck %s", {"--a"});
  expectPasses("diff <(mlir-opt %s -a) <(mlir-opt %s -b)", {"--a", "--b"});
}

TEST(RunLines, AcceptConsumers) {
  for (std::string consumer :
       {"not grep x", "count 0", "sed s/a/b/ | diff %s -",
        "mlir-runner -shared-libs=%utils",
        "mlir-translate -x | opt -O2 | llc-22 -o %t", "not mlir-opt -b"})
    expectPasses("mlir-opt %s -a | " + consumer, {"--a"});
}

TEST(RunLines, GiveNothingIfTheFileIsNotCompiled) {
  for (StringRef commands :
       {"nothing", "it's prose (really", "%a = arith.constant 0",
        "not mlir-opt %s -a 2>&1 | FileCheck %s", "not --crash tool %s",
        "mlir-opt %S/Inputs/a.mlir %flags | FileCheck %s",
        "mlir-opt %inputs/b.mlir", "mlir-opt %s.other -a",
        "%python %S/gen.py | mlir-opt -a | FileCheck %s", "echo %%s | tool",
        "grep x %s | count 2"})
    expectPasses(commands, {});
  EXPECT_EQ(passesOf("// no such line"), Lines());
}

TEST(RunLines, ReportChangedInput) {
  expectObstacle("sed s/T/f32/ %s | mlir-opt -a", "'sed'");
  expectObstacle("split-file %s %t\nmlir-opt %t/x.mlir -a", "'split-file'");
  expectObstacle("split-file %s %t\ncd %t\nmlir-opt x.mlir", "'split-file'");
  expectObstacle("cp %s %t; sed -i s/a/b/ %t; mlir-opt %t", "'sed'");
  expectObstacle("cat %S/b.mlir %s | mlir-opt -a", "joined");
  expectObstacle("cp %s %t; echo x >> %t; mlir-opt %t", "joined");
  expectObstacle("mlir-opt %s --mlir-generate-reproducer=%t\nmlir-opt %t",
                 "reproducer");
  expectPasses("mlir-opt %s -a | grep -v x | mlir-opt -b", {"--a", "!"});
  expectPasses("sed s/a/b/ %s | mlir-opt -a > %t\nmlir-runner %t", {"!"});
}

TEST(RunLines, ReportUnknownFlags) {
  expectObstacle("mlir-opt %s %flags", "substitution '%flags'");
  expectObstacle("mlir-opt %s -a=%{size}", "substitution '%{size}'");
  expectObstacle("mlir-opt %s -a=%shlibdir", "substitution '%shlibdir'");
  expectObstacle("mlir-opt %s $FLAGS", "$FLAGS");
  expectObstacle("mlir-opt %s -p \"$(cat x)\"", "shell expansion");
  expectObstacle("mlir-opt %s @%S/flags", "response file");
  expectObstacle("mlir-opt %s -a=%t", "temporary file");
}

TEST(RunLines, ReportWhatMayCompileTheFile) {
  expectObstacle("some-script %s", "'some-script' reads the file");
  expectObstacle("mlir-translate %s", "'mlir-translate'");
  expectObstacle("mlir-opt %s -a | acmec", "'acmec'");
  expectObstacle("mlir-opt %s -a | %opt -b", "'%opt'");
  expectObstacle("bash -c 'mlir-opt %s -a'", "'bash'");
  expectObstacle("echo %s | xargs mlir-opt", "'xargs'");
  expectObstacle("echo $(mlir-opt %s -a)", "shell expansion");
  expectObstacle("%{compile} | FileCheck %s", "'%{compile}'");
  expectObstacle("%my-opt -a | FileCheck %s", "may read the file");
  expectObstacle("acmec %{input}", "'%{input}'");
  expectObstacle("cp -r %S %t; mlir-opt %t/a.mlir", "may be the file");
  expectObstacle("mlir-opt $FILE -a", "$FILE");
  expectObstacle("cat %input | mlir-opt -a", "'%input'");
  expectObstacle("mlir-opt %S/*.mlir -a", "*.mlir");
  expectObstacle("mlir-opt %root/a.mlir -a", "%root/a.mlir");
  expectObstacle("mlir-opt %S/b.mlir -p 'm(a{library=%s})'", "in a flag");
  expectObstacle("mlir-opt %s '-a", "closing quote");
  expectPasses("mlir-opt %s -a\ntool %s\nmlir-opt %s -b", {"--a", "!", "--b"});
}

TEST(RunLines, ReportWhatIsOverALimit) {
  expectObstacle("mlir-opt %s" + repeat(" -a", 30000), "limit");
  expectObstacle(repeat("(", 1000) + "mlir-opt %s", "limit");
  expectObstacle(repeat("%if a %{", 1000), "limit");
  expectObstacle(repeat("true\n", 3000), "limit");
  expectObstacle("%if a %{%} %if b %{%} %if c %{%} %if d %{%} %if e %{%} "
                 "%if f %{%} %if g %{%}",
                 "limit");
  expectObstacle("cp %s %t\n" + repeat("mlir-opt %t %if x %{-a%} -o %t\n", 40),
                 "limit");

  std::string text = "// DEFINE: %{a0} = x\n";
  for (int i = 1; i < 50; ++i)
    text += formatv("// DEFINE: %{{a{0}} = %{{a{1}} %{{a{1}}\n", i, i - 1);
  EXPECT_EQ(passesOf(text + "// RUN: mlir-opt %s %{a49}"), Lines{"!"});
}

TEST(ReproducerPipeline, IsReadFromTheResource) {
  EXPECT_EQ(reproducerPipeline(R"mlir(
// {-# external_resources: { mlir_reproducer: { pipeline: "comment" } } #-}
module attributes {a = "{-#"} {}
{-#
  external_resources: {
    other: { pipeline: "other" },
    mlir_reproducer: {
      verify_each: true,
      pipeline: "builtin.module(a{b=\22c\" d=\\})"
    }
  }
#-})mlir"),
            "builtin.module(a{b=\"c\" d=\\})");
  EXPECT_FALSE(reproducerPipeline(
      "{-# external_resources: { mlir_reproducer: { pipeline: \"a"));
  EXPECT_FALSE(reproducerPipeline("// mlir_reproducer: { pipeline: \"a\" }"));
}

TEST(ReproducerPipeline, IsReadFromTheFirstLine) {
  EXPECT_EQ(reproducerPipeline(
                "// configuration: -pass-pipeline='f(a, b)' -verify-each\n"),
            "f(a, b)");
  EXPECT_FALSE(reproducerPipeline("\n// configuration: -pass-pipeline=a"));
}
