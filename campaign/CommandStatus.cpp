//===- CommandStatus.cpp - Exit statuses, errors and notes ----------------===//

#include "campaign/CommandStatus.h"

#include "support/io/Terminal.h"

namespace misfold {

namespace {
struct HarnessError : llvm::ErrorInfo<HarnessError> {
  explicit HarnessError(std::string text) : text(std::move(text)) {}
  void log(raw_ostream &os) const override { os << text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static inline char ID;
  std::string text;
};
} // namespace

Error harnessError(const Twine &message) {
  return llvm::make_error<HarnessError>(message.str());
}

Error harnessError(Error error) {
  return error ? harnessError(llvm::toString(std::move(error)))
               : Error::success();
}

CommandStatus::CommandStatus(Error error)
    : code(!error                      ? Exit::Success
           : error.isA<HarnessError>() ? Exit::HarnessFailed
                                       : Exit::BadInput),
      error(llvm::toString(std::move(error))) {}

CommandStatus CommandStatus::idle(const Twine &error) {
  CommandStatus status(Exit::HarnessFailed, error);
  status.isIdle = true;
  return status;
}

Error CommandStatus::toError() const {
  return code == Exit::HarnessFailed ? harnessError(error)
         : code == Exit::BadInput    ? makeError(error)
                                     : Error::success();
}

json::Value toJSON(const CommandStatus &status) {
  return json::Object{{"code", int(status.code)},
                      {"error", jsonText(status.error)},
                      {"idle", status.isIdle}};
}

bool fromJSON(const json::Value &value, CommandStatus &status,
              json::Path path) {
  json::ObjectMapper fields(value, path);
  int code = 0;
  if (!fields || !fields.map("code", code))
    return false;
  status.code = Exit(code);
  return fields.map("error", status.error) && fields.map("idle", status.isIdle);
}

void printError(const Twine &message) {
  std::string line = message.str();
  std::ranges::replace(line, '\n', ' ');
  llvm::outs().flush();
  llvm::errs() << "misfold: " << paint(llvm::errs(), Colour::Red, "error:")
               << " " << printable(line) << "\n";
}

void printNote(const Twine &message) {
  llvm::errs() << "misfold: note: " << printable(message.str()) << "\n";
}

} // namespace misfold
