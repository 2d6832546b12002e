//===- InitOutput.h - The file and the summary of misfold init ------------===//

#ifndef MISFOLD_REPORT_INITOUTPUT_H
#define MISFOLD_REPORT_INITOUTPUT_H

#include "campaign/init/Survey.h"

namespace misfold {

/// A `misfold.toml` for the project, with paths relative to `folder`.
std::string configFor(const Survey &survey, StringRef folder);

/// Says what the file at `path` will test, and what is left for the user to do.
void printSummary(raw_ostream &os, const Survey &survey, StringRef path);

} // namespace misfold

#endif // MISFOLD_REPORT_INITOUTPUT_H
