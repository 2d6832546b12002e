//===- Parser.h - Parse PTX text into a Program ---------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_PARSER_H
#define MISFOLD_BACKENDS_DEVICES_PTX_PARSER_H

#include "backends/devices/ptx/Program.h"

namespace misfold::ptx {

/// Parses and decodes all of `source`. Throws an Unsupported fault that names
/// the first construct which the emulator does not implement.
std::unique_ptr<Program> parse(std::string source);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_PARSER_H
