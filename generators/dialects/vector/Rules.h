//===- Rules.h - Generator rules for the vector dialect -------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_VECTOR_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_VECTOR_RULES_H

namespace misfold {
class Program;
} // namespace misfold

namespace misfold::vectors {

// Arithmetic.cpp
void elementwise(Program &p);
void narrowIntegers(Program &p);
void mask(Program &p);
void step(Program &p);

// Chain.cpp
void tensorChain(Program &p);
void bufferChain(Program &p);
void vectorLoop(Program &p);

// Layout.cpp
void broadcast(Program &p);
void shapeCast(Program &p);
void transpose(Program &p);
void shuffle(Program &p);
void interleave(Program &p);
void deinterleave(Program &p);
void bitcast(Program &p);
void extract(Program &p);
void insert(Program &p);
void extractSlice(Program &p);
void insertSlice(Program &p);
void fromElements(Program &p);
void toElements(Program &p);

// Memory.cpp
void gather(Program &p);
void scatter(Program &p);

// Reduction.cpp
void reduction(Program &p);
void multiReduction(Program &p);
void contract(Program &p);
void outerProduct(Program &p);
void scan(Program &p);

// Transfer.cpp
void transferRead(Program &p);
void transferWrite(Program &p);

} // namespace misfold::vectors

#endif // MISFOLD_GENERATORS_DIALECTS_VECTOR_RULES_H
