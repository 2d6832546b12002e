//===- Parser.h - From the text of PTX to a program -----------------------===//

#ifndef MISFOLD_DEVICES_PTX_PARSER_H
#define MISFOLD_DEVICES_PTX_PARSER_H

#include "devices/ptx/Program.h"

namespace misfold::ptx {

/// Decodes all of `source`. Whatever the emulator lacks is an Unsupported
/// Fault that names it.
std::unique_ptr<Program> parse(std::string source);

} // namespace misfold::ptx

#endif // MISFOLD_DEVICES_PTX_PARSER_H
