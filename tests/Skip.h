//===- Skip.h - Tests that need the CUDA toolkit --------------------------===//

#ifndef MISFOLD_TESTS_SKIP_H
#define MISFOLD_TESTS_SKIP_H

#include <gtest/gtest.h>

#include <cstdlib>

/// Skips the test unless `isThere`. CI installs all that the tests need, and
/// sets MISFOLD_NO_SKIPS to make a skip a failure.
#define SKIP_WITHOUT(isThere, what)                                            \
  do {                                                                         \
    if (isThere)                                                               \
      break;                                                                   \
    if (std::getenv("MISFOLD_NO_SKIPS"))                                       \
      FAIL() << "there is no " << (what);                                      \
    GTEST_SKIP() << "there is no " << (what) << "; see scripts/toolchain";     \
  } while (false)

#endif // MISFOLD_TESTS_SKIP_H
