//===- Evaluation.h - What misfold eval prints ----------------------------===//

#ifndef MISFOLD_REPORT_EVALUATION_H
#define MISFOLD_REPORT_EVALUATION_H

#include "campaign/check/Eval.h"

namespace misfold {

std::string toText(Evaluation evaluation);

/// A JSON object, as text: json::Value would lose the sign of -0.0, and cannot
/// hold every integer.
std::string toJSONText(Evaluation evaluation);

} // namespace misfold

#endif // MISFOLD_REPORT_EVALUATION_H
