//===- WriteUp.h - A failing case as a finding with a confirmed test ------===//

#ifndef MISFOLD_CAMPAIGN_TRIAGE_WRITEUP_H
#define MISFOLD_CAMPAIGN_TRIAGE_WRITEUP_H

#include "campaign/triage/Finding.h"
#include "oracles/lit/Confirm.h"

namespace misfold {

struct WriteUp {
  /// It has the status and the caveat that the stock tools have earned it.
  Finding finding;
  LitTest test;
  /// The case as the test has it.
  Case runnable;
  bool failsWithStockTools = false;
  /// The flags that loosen the profile would clear it.
  bool isOnlyRounding = false;

  bool isContradicted() const { return finding.status == Status::Contradicted; }

  /// Gives the finding, once it is complete, its test and all else that is kept
  /// as text.
  void addTexts(const Compiler &compiler);
};

/// Writes the test of `testCase`, which fails on `setup` as `judgement` says,
/// and runs it with the stock tools. `given` is what the user allows.
Expected<WriteUp> writeUp(const Setup &setup, const Allowances &given,
                          const Case &testCase, const Judgement &judgement);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_TRIAGE_WRITEUP_H
