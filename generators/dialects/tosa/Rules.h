//===- Rules.h - Generator rules for tosa ---------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TOSA_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_TOSA_RULES_H

#include "generators/dialects/tosa/Operands.h"

namespace misfold::tosa_rules {

// Elementwise.cpp
void unary(Program &p);
void binary(Program &p);
void multiply(Program &p);
void power(Program &p);
void compare(Program &p);
void choose(Program &p);
void clamp(Program &p);
void negate(Program &p);
void convert(Program &p);
void rescale(Program &p);
void lookUp(Program &p);

// Layout.cpp
void reshape(Program &p);
void transpose(Program &p);
void slice(Program &p);
void tile(Program &p);
void concat(Program &p);
void pad(Program &p);
void reverse(Program &p);
void gather(Program &p);
void scatter(Program &p);
void resize(Program &p);

// Reduction.cpp
void reduce(Program &p);
void argmax(Program &p);
void matmul(Program &p);
void convolution(Program &p);
void maxPool(Program &p);
void averagePool(Program &p);

} // namespace misfold::tosa_rules

#endif // MISFOLD_GENERATORS_DIALECTS_TOSA_RULES_H
