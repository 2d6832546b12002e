//===- WorkerTest.cpp - Children that reply, and children that die --------===//

#include "compiler/isolation/Worker.h"
#include "tests/Support.h"

#include "llvm/Support/xxhash.h"

using namespace misfold;

TEST(Worker, KeepsItsStateBetweenRequests) {
  int64_t sum = 0;
  Worker worker([&](const json::Value &request) {
    return sum += *request.getAsInteger();
  });
  worker.send(2);
  EXPECT_EQ(std::get<json::Value>(worker.receive()), json::Value(2));
  worker.send(3);
  EXPECT_EQ(std::get<json::Value>(worker.receive()), json::Value(5));
  EXPECT_EQ(sum, 0);
}

TEST(Worker, ALongReplyArrivesWhole) {
  std::string text(1 << 20, '\n');
  EXPECT_EQ(std::get<json::Value>(runIsolated(0, [&] { return text; })),
            json::Value(text));
}

TEST(Worker, DiesIfItExceedsItsMemoryLimit) {
  Worker worker(
      [](const json::Value &megabytes) {
        std::vector<char> block(*megabytes.getAsInteger() << 20);
        return llvm::xxh3_64bits(StringRef(block.data(), block.size())) != 0;
      },
      /*megabytes=*/64);
  worker.send(32);
  EXPECT_TRUE(std::holds_alternative<json::Value>(worker.receive()));
  worker.send(96);
  Death death = std::get<Death>(worker.receive());
  // Under ASan the message goes to the sanitizer's log file, not to stderr.
  EXPECT_TRUE(StringRef(death.description).contains("out of memory") ||
              LLVM_ADDRESS_SANITIZER_BUILD);
}

TEST(Worker, TheCrashContextSaysWhetherTheCompilerCrashed) {
  auto dieIn = [](Phase phase) {
    return std::get<Death>(runIsolated(0, [&]() -> json::Value {
      PhaseScope scope(phase);
      crashContext().enter("some-pass");
      llvm::errs() << "last\nwords\n";
      std::abort();
    }));
  };
  EXPECT_FALSE(dieIn(Phase::Harness).isCompilersFault());
  Death death = dieIn(Phase::Compile);
  EXPECT_TRUE(death.isCompilersFault());
  EXPECT_EQ(death.judgement().signature().str(), "crash some-pass");
  for (const char *part : {"signal 6", "last words"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, part, death.description);
}
