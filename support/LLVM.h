//===- LLVM.h - LLVM names and helpers used throughout --------------------===//

#ifndef MISFOLD_SUPPORT_LLVM_H
#define MISFOLD_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace misfold {

namespace json = llvm::json;

using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::function_ref;
using llvm::isa;
using llvm::MutableArrayRef;
using llvm::raw_ostream;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

inline Error makeError(const Twine &message) {
  return llvm::createStringError(message);
}

/// `text` as a JSON string. Bytes that are not UTF-8 are replaced.
inline json::Value jsonText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

/// Reads back what one of misfold's own processes wrote with `toJSON`.
template <typename T>
T decode(const json::Value &value) {
  T result;
  json::Path::Root root;
  if (!fromJSON(value, result, root))
    llvm::reportFatalInternalError(root.getError());
  return result;
}

} // namespace misfold

#endif // MISFOLD_SUPPORT_LLVM_H
