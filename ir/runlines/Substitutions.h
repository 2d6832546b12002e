//===- Substitutions.h - Expand lit's substitutions in a RUN line ---------===//

#ifndef MISFOLD_IR_RUNLINES_SUBSTITUTIONS_H
#define MISFOLD_IR_RUNLINES_SUBSTITUTIONS_H

#include "ir/MLIR.h"

namespace misfold::lit {

/// Replaces `%(line)`, `%(line+N)` and `%(line-N)`.
std::string expandLineNumbers(StringRef text, int line);

/// The substitutions that DEFINE and REDEFINE have made so far.
class Definitions {
public:
  /// Records a definition of the form "%{name} = value". Any other `text` is
  /// assumed to be prose and ignored.
  void define(StringRef text, bool isRedefinition);
  /// Applies each definition once, the latest first, as lit does.
  Expected<std::string> expand(StringRef text);

private:
  std::vector<std::pair<std::string, std::string>> definitions;
  size_t bytesScanned = 0;
};

/// Returns each distinct text that the `%if cond %{...%} %else %{...%}` in
/// `text` can produce. Conditions depend on the lit configuration, which
/// misfold does not read, so each is tried as both true and false.
Expected<std::vector<std::string>> expandConditions(StringRef text);

/// A shell word after lit's built-in substitutions.
struct ExpandedWord {
  /// The expanded word. `%t` and unknown substitutions stay as written, which
  /// is enough to tell one file from another.
  std::string text;
  /// The first `%name` in it that misfold cannot expand, because the project's
  /// lit.cfg.py defines it. Empty if there is none.
  std::string unknown;
  bool isTemporary = false;
};

/// Expands the substitutions that lit derives from a test's path, such as `%s`
/// and `%S`.
class TestPaths {
public:
  explicit TestPaths(StringRef path);
  ExpandedWord expand(StringRef word) const;

  StringRef file() const { return source; }
  StringRef fileName() const;

private:
  std::string source, folder;
};

} // namespace misfold::lit

#endif // MISFOLD_IR_RUNLINES_SUBSTITUTIONS_H
