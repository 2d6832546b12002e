//===- Parser.h - From the text of PTX to a program -----------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_PARSER_H
#define MISFOLD_BACKENDS_DEVICES_PTX_PARSER_H

#include "backends/devices/ptx/Program.h"

namespace misfold::ptx {

/// Decodes all of `source`. Whatever the emulator lacks is an Unsupported
/// Fault that names it.
std::unique_ptr<Program> parse(std::string source);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_PARSER_H
