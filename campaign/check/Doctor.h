//===- Doctor.h - Checks misfold's tools and targets ----------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_DOCTOR_H
#define MISFOLD_CAMPAIGN_CHECK_DOCTOR_H

#include "campaign/CommandStatus.h"
#include "campaign/check/TargetSelfTest.h"

namespace misfold {

/// A tool, library or device that misfold can use.
struct Dependency {
  std::string name;
  /// Its version or its path; empty if it is missing.
  std::string found;
  /// What does not work without it, and how to install it.
  std::string without, remedy;
  bool isRequired = false;
  /// The names by which RUN lines call its programs.
  SmallVector<StringRef> tools;
};

std::vector<Dependency> findDependencies();

struct TargetHealth {
  std::string name;
  /// The target's tools are installed.
  bool isAvailable = false;
  TargetSelfTest test;
};

/// Runs selfTest() on every target, and calls `onTested` after each.
Expected<std::vector<TargetHealth>>
testTargets(function_ref<void(const TargetHealth &)> onTested);

/// A failure if a required dependency is missing, or if an available target
/// does not detect the planted fault.
CommandStatus doctorStatus(ArrayRef<Dependency> dependencies,
                           ArrayRef<TargetHealth> targets);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_DOCTOR_H
