//===- MergeTest.cpp - Shards, and joining their workdirs -----------------===//

#include "campaign/store/Workdirs.h"
#include "generators/engine/Choices.h"
#include "support/io/Files.h"
#include "tests/Support.h"

#include "llvm/Support/FileSystem.h"

using namespace misfold;

static Finding findingIn(StringRef pattern, int ops = 3) {
  return {{Verdict::Crash, "died", {0, "canonicalize", pattern.str(), "x.y"}},
          Status::New,
          "rewrite",
          "host",
          ops,
          30,
          formatv("// {0} ops\n", ops)};
}

static std::vector<StoredFinding> recordsOf(StringRef workdir) {
  return unwrap(unwrap(Store::read(storePath(workdir)))->records());
}

/// The findings, test files and runs of `workdir`, as text to compare.
static std::string contentsOf(StringRef workdir) {
  std::string text;
  for (const StoredFinding &record : recordsOf(workdir))
    text += formatv("{0} {1} {2} {3} {4} {5}\n", toJSON(record.finding),
                    record.finding.note, record.hits, record.firstSeenSeconds,
                    record.isInLastRun,
                    unwrap(readFile(record.finding.fileIn(workdir))));
  auto store = unwrap(Store::read(storePath(workdir)));
  for (const RunRecord &run : unwrap(store->runs()))
    text += formatv("{0} {1} {2}\n", run.uuid, run.seconds, run.started);
  for (const BenchRun &run : unwrap(store->benchRuns()))
    text += formatv("{0} {1}\n", run.uuid, toJSON(run.timings.front()));
  return text;
}

static void fill(StringRef workdir, Random &random) {
  auto store = unwrap(Store::inWorkdir(workdir));
  std::vector<Sighting> sightings;
  for (StringRef pattern : {"A", "B", "C", "D"}) {
    if (random.next() % 4 == 0)
      continue;
    Finding finding = findingIn(pattern, int(1 + random.next() % 3));
    finding.judgement.reason = std::to_string(random.next() % 3);
    ASSERT_FALSE(store->saveFinding(finding));
    sightings.push_back({finding.key(), int64_t(1 + random.next() % 9)});
    if (random.next() % 3 != 0)
      continue;
    finding.status = random.next() % 2 ? Status::Ignored : Status::Fixed;
    finding.note = workdir;
    ASSERT_FALSE(store->saveStatus(finding));
  }
  // With so few uuids, some workdirs have the same run, saved at different
  // times.
  ASSERT_FALSE(store->saveRun({.uuid = std::to_string(random.next() % 3),
                               .seconds = double(random.next() % 4)},
                              sightings));
  BenchRun timed{
      .uuid = makeUuid(),
      .timings = {{.kernel = "k", .seconds = {double(random.range(1, 999))}}}};
  ASSERT_FALSE(store->saveBenchRun(timed, {}));
}

TEST(Merge, GivesTheSameInAnyOrderAndGroupingAndAnyNumberOfTimes) {
  Random random(1);
  for (int round = 0; round < 10; ++round) {
    TemporaryDirectory directory;
    for (StringRef name : {"a", "b", "c"})
      fill(directory / name, random);
    auto merged = [&](StringRef sources, StringRef name) {
      for (StringRef source : llvm::split(sources, ' '))
        EXPECT_FALSE(mergeWorkdir(directory / source, directory / name));
      return contentsOf(directory / name);
    };
    std::string all = merged("a b c", "abc");
    EXPECT_EQ(merged("c b a", "cba"), all);
    EXPECT_NE(merged("c a", "ca"), all);
    EXPECT_EQ(merged("b ca", "bca"), all);
    EXPECT_EQ(merged("b cba a", "abc"), all);
    EXPECT_EQ(merged("c a", "b"), all);
  }
}

TEST(Merge, AddsUpHitsAndKeepsTheSmallerTest) {
  TemporaryDirectory directory;
  for (auto [name, ops] : {std::pair("a", 5), {"b", 2}, {"c", 7}}) {
    auto store = unwrap(Store::inWorkdir(directory / name));
    Finding finding = findingIn("A", ops);
    ASSERT_FALSE(store->saveFinding(finding));
    ASSERT_FALSE(store->saveRun({name}, {{finding.key(), ops}}));
    ASSERT_FALSE(mergeWorkdir(directory / name, directory / "all"));
  }
  std::vector<StoredFinding> records = recordsOf(directory / "all");
  ASSERT_EQ(records.size(), 1U);
  EXPECT_EQ(records[0].hits, 14);
  EXPECT_EQ(unwrap(readFile(records[0].finding.fileIn(directory / "all"))),
            "// 2 ops\n");
}

TEST(Merge, KeepsTheLatestStatusThatAUserSet) {
  TemporaryDirectory directory;
  Finding finding = findingIn("A", 5);
  auto main = unwrap(Store::inWorkdir(directory / "main"));
  ASSERT_FALSE(main->saveFinding(finding));
  finding.status = Status::Ignored;
  ASSERT_FALSE(main->saveStatus(finding));
  ASSERT_FALSE(mergeWorkdir(directory / "main", directory / "old"));

  // A shard that does not know that the finding is ignored finds it again, and
  // then marks it fixed.
  ASSERT_FALSE(unwrap(Store::inWorkdir(directory / "shard"))
                   ->saveFinding(findingIn("A", 1)));
  Finding fixed = findingIn("A", 1);
  fixed.status = Status::Fixed;
  ASSERT_FALSE(
      unwrap(Store::inWorkdir(directory / "shard"))->saveStatus(fixed));
  ASSERT_FALSE(mergeWorkdir(directory / "shard", directory / "main"));
  EXPECT_EQ(recordsOf(directory / "main")[0].finding.status, Status::Ignored);

  finding.status = Status::New;
  ASSERT_FALSE(main->saveStatus(finding));
  ASSERT_FALSE(mergeWorkdir(directory / "old", directory / "main"));
  EXPECT_EQ(recordsOf(directory / "main")[0].finding.status, Status::New);
}

TEST(Shard, NoTwoShardsOrSeedsGiveTheSameSeed) {
  std::set<uint64_t> seeds;
  for (uint64_t seed = 0; seed < 20; ++seed)
    for (unsigned index = 0; index <= 20; ++index)
      seeds.insert(Shard{index, 20}.seedFor(seed));
  EXPECT_EQ(seeds.size(), 20U * 21);
}

TEST(Shard, ParsesOnlyAnIndexUpToTheCount) {
  EXPECT_EQ(unwrap(Shard::parse("2/4")).workdirIn("w/"), "w/shard-2");
  for (StringRef text : {"", "2", "5/4", "0/0", "-1/4", "1/4/5", "a/b"})
    EXPECT_TRUE(llvm::errorToBool(Shard::parse(text).takeError()))
        << text.str();
}
