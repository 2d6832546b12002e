//===- Respelling.cpp - Replacing every match of a regular expression -----===//

#include "support/io/Respelling.h"

#include "llvm/Support/Regex.h"

namespace misfold {

std::string Respelling::apply(StringRef text) const {
  llvm::Regex regex(from);
  std::string result;
  StringRef rest = text;
  for (SmallVector<StringRef> groups; regex.match(rest, &groups);) {
    result.append(rest.begin(), groups[0].begin());
    result += regex.sub(to, groups[0]);
    rest = rest.drop_front(groups[0].end() - rest.begin());
  }
  return result + rest.str();
}

} // namespace misfold
