//===- WriteUp.h - Writes and confirms a failing case's test --------------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_WRITEUP_H
#define MISFOLD_CAMPAIGN_TRIAGE_WRITEUP_H

#include "campaign/triage/Finding.h"
#include "oracles/lit/Confirm.h"

namespace misfold {

struct WriteUp {
  /// Its status and caveat say how the test fared with the stock tools.
  Finding finding;
  LitTest test;
  /// The case as the test has it.
  Case runnable;
  bool failsWithStockTools = false;
  /// The case passes with looser float tolerances.
  bool isOnlyRounding = false;

  bool isContradicted() const { return finding.status == Status::Contradicted; }

  /// Fills in the finding's test, reproducer, command and compiler. Call it
  /// last, since the test quotes the finding's other fields.
  void addTexts(const CompilerSet &compilers);
};

/// Writes the test of `testCase`, which fails on `setup` as `judgement` says,
/// and runs it with the stock tools. `given` is what the user allows.
Expected<WriteUp> writeUp(const Setup &setup, const Allowances &given,
                          const Case &testCase, const Judgement &judgement);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_WRITEUP_H
