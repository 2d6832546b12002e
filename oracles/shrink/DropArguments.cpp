//===- DropArguments.cpp - Drop unused arguments --------------------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

void dropArguments(Reduction &r) {
  for (unsigned i = r.body().getNumArguments(); i-- > 0;)
    if (r.body().getArgument(i).use_empty() && r.take())
      r.eraseArgument(i);
}

} // namespace misfold
