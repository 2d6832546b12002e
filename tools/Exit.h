//===- Exit.h - The exit statuses, for misfold-replay ---------------------===//

#ifndef MISFOLD_TOOLS_EXIT_H
#define MISFOLD_TOOLS_EXIT_H

#include "campaign/Exit.h"

#endif // MISFOLD_TOOLS_EXIT_H
