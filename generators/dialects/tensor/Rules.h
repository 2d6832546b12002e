//===- Rules.h - Generator rules for tensor, linalg, arith and math -------===//

#ifndef MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H
#define MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H

namespace misfold {

class Program;

namespace rules {

// generators/workloads/gather/
void gather(Program &p);
void gatherSlices(Program &p);
void scatterSlices(Program &p);

// generators/workloads/attention/
void attention(Program &p);

// Contraction.cpp
void matmul(Program &p);
void batchMatmul(Program &p);
void batchReduceMatmul(Program &p);
void contract(Program &p);

// Elements.cpp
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

// Elementwise.cpp
void namedElementwise(Program &p);
void elementwise(Program &p);

// Formulas.cpp
void product(Program &p);
void convolution(Program &p);
void pooling(Program &p);

// Generic.cpp
void generic(Program &p);
void genericWithArithmeticMaps(Program &p);

// Named.cpp
void fill(Program &p);
void copy(Program &p);
void transpose(Program &p);
void broadcast(Program &p);
void map(Program &p);
void reduce(Program &p);
void softmax(Program &p);

// Pack.cpp
void pack(Program &p);
void unpack(Program &p);

// Parallel.cpp
void parallelReduce(Program &p);

// Reshape.cpp
void cast(Program &p);
void expandShape(Program &p);
void collapseShape(Program &p);
void reshape(Program &p);
void unrankedCast(Program &p);
void bitcast(Program &p);

// Slice.cpp
void extractSlice(Program &p);
void insertSlice(Program &p);
void pad(Program &p);
void concat(Program &p);

} // namespace rules
} // namespace misfold

#endif // MISFOLD_GENERATORS_DIALECTS_TENSOR_RULES_H
