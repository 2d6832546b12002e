//===- StoreTest.cpp - The store and the FindingTracker -------------------===//

#include "backends/Targets.h"
#include "campaign/triage/FindingTracker.h"
#include "support/io/Files.h"
#include "tests/Support.h"

#include <SQLiteCpp/SQLiteCpp.h>

using namespace misfold;

static Finding someFinding() {
  return {{Verdict::WrongResult,
           "it's \"wrong\"; --",
           {0, "canonicalize", "FoldAIntoB", "x.y"},
           0,
           false,
           false,
           /*launches=*/7},
          Status::New,
          "gpu",
          "emulated",
          2,
          30,
          "// a test\n"};
}

TEST(Store, KeepsAFindingAsItWas) {
  TemporaryDirectory directory;
  ASSERT_FALSE(
      unwrap(Store::open(directory / "db"))->saveFinding(someFinding()));
  std::vector<StoredFinding> read =
      unwrap(unwrap(Store::open(directory / "db"))->records());
  ASSERT_EQ(read.size(), 1U);
  EXPECT_EQ(toJSON(read[0].finding), toJSON(someFinding()));
}

TEST(Store, SavingARunAgainReplacesItsCounts) {
  TemporaryDirectory directory;
  auto store = unwrap(Store::open(directory / "db"));
  for (auto [run, hits] : {std::pair("a", 1), {"a", 4}, {"b", 2}})
    ASSERT_FALSE(store->saveRun({run}, {{"crash x", hits}}));
  SQLite::Database database(directory / "db");
  EXPECT_EQ(database.execAndGet("SELECT count(*) FROM runs").getInt(), 2);
  EXPECT_EQ(database.execAndGet("SELECT sum(hits) FROM sightings").getInt(), 6);
}

TEST(Store, RefusesANewerFormatAndOtherFiles) {
  TemporaryDirectory directory;
  SQLite::Database(directory / "new",
                   SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("PRAGMA user_version = 99");
  ASSERT_FALSE(writeFile(directory / "text",
                         "This is no database, but it is long enough."));
  for (auto [name, cause] :
       {std::pair("new", "from a newer misfold"), {"text", "not a database"}})
    EXPECT_TRUE(
        StringRef(llvm::toString(Store::open(directory / name).takeError()))
            .contains(cause));
}

TEST(FindingTracker, TriagesASignatureOnceEvenAcrossRuns) {
  TemporaryDirectory directory;
  Finding finding = someFinding();
  FindingTracker first = unwrap(FindingTracker::open(directory / "w"));
  EXPECT_TRUE(unwrap(first.count(finding.judgement, cpuTarget(), 1, true)));
  EXPECT_FALSE(unwrap(first.count(finding.judgement, cpuTarget(), 2, true)));
  std::string file = unwrap(first.endTriage(finding.judgement, finding))->file;
  EXPECT_EQ(file,
            directory / ("w/findings/" + finding.id() + "-fold-a-into-b.mlir"));
  EXPECT_FALSE(unwrap(first.count(finding.judgement, cpuTarget(), 3, true)));
  EXPECT_EQ(first.entries()[0]->sighting.hits, 3);
  EXPECT_EQ(first.entries()[0]->sighting.firstSeenSeconds, 1);

  // In the next run the finding is still new, and its deleted test file is
  // written again from the store.
  ASSERT_EQ(::remove(file.c_str()), 0);
  FindingTracker second = unwrap(FindingTracker::open(directory / "w"));
  EXPECT_FALSE(unwrap(second.count(finding.judgement, cpuTarget(), 1, true)));
  EXPECT_EQ(second.entries()[0]->finding.status, Status::New);
  EXPECT_EQ(unwrap(CaseFile::read(file)).text, finding.test);
}

TEST(FindingTracker, AHitWhoseTestReplaysAsAKnownBugIsKnown) {
  TemporaryDirectory directory;
  FindingTracker tracker = unwrap(FindingTracker::open(directory / "w"));
  Finding finding = someFinding();
  finding.testSignature = "crash other";
  tracker.known.addOpen(finding.testSignature, {"other.mlir"});
  EXPECT_TRUE(unwrap(tracker.count(finding.judgement, cpuTarget(), 1, true)));
  EXPECT_EQ(unwrap(tracker.endTriage(finding.judgement, finding)), nullptr);
  EXPECT_EQ(tracker.entries()[0]->finding.status, Status::Known);
  EXPECT_EQ(tracker.entries()[0]->file, "other.mlir");
}

TEST(FindingTracker, AConfirmedFindingReplacesALatentOne) {
  TemporaryDirectory directory;
  FindingTracker tracker = unwrap(FindingTracker::open(directory / "w"));
  Finding confirmed = someFinding(), latent = someFinding();
  latent.status = Status::Latent;
  latent.caveat = "no wrong value";
  for (const Finding &finding : {latent, confirmed}) {
    EXPECT_TRUE(unwrap(tracker.count(finding.judgement, cpuTarget(), 1, true)));
    EXPECT_EQ(
        unwrap(tracker.endTriage(finding.judgement, finding))->finding.status,
        finding.status);
  }
}

TEST(FindingTracker, TriagesAFindingWithACaveatAgainOnlyIfThereIsTime) {
  TemporaryDirectory directory;
  FindingTracker tracker = unwrap(FindingTracker::open(directory / "w"));
  Finding finding = someFinding();
  finding.caveat = "not fully shrunk";
  auto triages = [&](bool hasTime) {
    return unwrap(tracker.count(finding.judgement, cpuTarget(), 1, hasTime));
  };
  EXPECT_TRUE(triages(false));
  unwrap(tracker.endTriage(finding.judgement, finding));
  EXPECT_FALSE(triages(false));
  EXPECT_TRUE(triages(true));
}

TEST(FindingTracker, ChecksAKnownSignatureForVariantsEverMoreRarely) {
  TemporaryDirectory directory;
  FindingTracker tracker = unwrap(FindingTracker::open(directory / "w"));
  Judgement hit = someFinding().judgement;
  tracker.known.addOpen(hit.signature().str(), {"known.mlir", "", {"old"}});
  hit.features = {"old"};
  EXPECT_FALSE(tracker.isWorthVariantCheck(hit));

  hit.features = {"old", "new"};
  std::vector<int> sampled;
  for (int number = 1; number <= 12; ++number)
    if (tracker.isWorthVariantCheck(hit))
      sampled.push_back(number);
  EXPECT_EQ(sampled, std::vector({1, 2, 4, 8}));

  Finding variant = someFinding();
  variant.judgement = hit;
  variant.variant = "new";
  const RunFinding *entry = unwrap(tracker.addVariant(variant, 1));
  EXPECT_EQ(entry->finding.status, Status::New);
  EXPECT_NE(entry->finding.id(), someFinding().id());
  EXPECT_TRUE(
      newFeatures(hit.features, tracker.known.featuresOf(hit.signature().str()))
          .empty());
}

TEST(FindingTracker, AFixedFindingThatComesBackHasRegressed) {
  TemporaryDirectory directory;
  Finding finding = someFinding();
  finding.status = Status::Fixed;
  finding.wasFixed = true;
  ASSERT_FALSE(
      unwrap(Store::open(storePath(directory / "")))->saveFinding(finding));
  for (int run = 0; run < 2; ++run) {
    FindingTracker tracker = unwrap(FindingTracker::open(directory / ""));
    // The fix made the stored test pass, so the first run triages the hit
    // again.
    EXPECT_EQ(unwrap(tracker.count(finding.judgement, cpuTarget(), 1, true)),
              run == 0);
    EXPECT_EQ(tracker.entries()[0]->finding.status, Status::Regressed);
  }
}

TEST(Store, AnIgnoredFindingStaysIgnoredWhenARunSavesItAgain) {
  TemporaryDirectory directory;
  auto store = unwrap(Store::open(directory / "db"));
  Finding ignored = someFinding();
  ignored.status = Status::Ignored;
  ignored.note = "why";
  ASSERT_FALSE(store->saveFinding(someFinding()));
  ASSERT_FALSE(store->saveStatus(ignored));
  ASSERT_FALSE(store->saveFinding(someFinding()));
  Finding read = unwrap(store->records())[0].finding;
  EXPECT_EQ(read.status, Status::Ignored);
  EXPECT_EQ(read.note, "why");
}
