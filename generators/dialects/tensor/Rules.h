//===- Rules.h - The rules on tensors -------------------------------------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H

namespace misfold {

class Program;

namespace rules {

// gather/
void gather(Program &p);
void gatherSlices(Program &p);
void scatterSlices(Program &p);

// attention/
void attention(Program &p);

// canonicalize/Contraction.cpp
void matmul(Program &p);
void batchMatmul(Program &p);
void batchReduceMatmul(Program &p);
void contract(Program &p);

// canonicalize/Elements.cpp
void dim(Program &p);
void extract(Program &p);
void insert(Program &p);
void splat(Program &p);
void fromElements(Program &p);
void generate(Program &p);
void scalarArithmetic(Program &p);
void tensorArithmetic(Program &p);
void sampledArithmetic(Program &p);
void selectTensor(Program &p);
void boundedArithmetic(Program &p);

// canonicalize/Elementwise.cpp
void namedElementwise(Program &p);
void elementwise(Program &p);

// canonicalize/Formulas.cpp
void product(Program &p);
void convolution(Program &p);
void pooling(Program &p);

// canonicalize/Generic.cpp
void generic(Program &p);
void genericWithArithmeticMaps(Program &p);

// canonicalize/Named.cpp
void fill(Program &p);
void copy(Program &p);
void transpose(Program &p);
void broadcast(Program &p);
void map(Program &p);
void reduce(Program &p);
void softmax(Program &p);

// canonicalize/Pack.cpp
void pack(Program &p);
void unpack(Program &p);

// canonicalize/Parallel.cpp
void parallelReduce(Program &p);

// canonicalize/Reshape.cpp
void cast(Program &p);
void expandShape(Program &p);
void collapseShape(Program &p);
void reshape(Program &p);
void unrankedCast(Program &p);
void bitcast(Program &p);

// canonicalize/Slice.cpp
void extractSlice(Program &p);
void insertSlice(Program &p);
void pad(Program &p);
void concat(Program &p);

} // namespace rules
} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H
