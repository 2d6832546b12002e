//===- ChildProcessTest.cpp - A fork that answers requests ----------------===//

#include "support/process/ChildProcess.h"

#include <gtest/gtest.h>

#include <csignal>
#include <sys/resource.h>

using namespace misfold;

TEST(ChildProcess, LeadsItsOwnGroupAndDumpsNoCore) {
  ChildProcess child([] {},
                     [](const std::string &) {
                       raise(SIGINT);
                       rlimit core{};
                       getrlimit(RLIMIT_CORE, &core);
                       return std::to_string(getpgrp() - getpid()) + " " +
                              std::to_string(core.rlim_max);
                     });
  child.send("");
  EXPECT_EQ(child.receive(), "0 0");
}

TEST(ChildProcess, QuotesOnlyTheOutputOfTheFatalRequest) {
  ChildProcess child([] {},
                     [](const std::string &request) {
                       std::fputs(request.c_str(), stderr);
                       if (request == "second")
                         _exit(7);
                       return request;
                     });
  child.send("first");
  EXPECT_EQ(child.receive(), "first");
  child.send("second");
  EXPECT_FALSE(child.receive());
  ChildProcess::End end = child.reap(1);
  EXPECT_FALSE(end.timedOut);
  EXPECT_TRUE(end.description.ends_with("7: second")) << end.description;
}

TEST(ChildProcess, TimesOutWhileBlocked) {
  ChildProcess child(
      [] {
        limitClockTime(0.01);
        pause();
      },
      [](const std::string &request) { return request; });
  EXPECT_FALSE(child.receive());
  EXPECT_TRUE(child.reap(1).timedOut);
}
