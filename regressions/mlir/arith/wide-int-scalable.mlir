// invalid-ir  arith-emulate-wide-int on arith.fptoui
// 'arith.fptoui' op requires the same shape for all operands and results
//
// A scalable vector is rebuilt with a fixed size. A pass must leave valid IR.
//
// passes: --arith-emulate-wide-int=widest-int-supported=32
// target: rewrite
// signature: invalid-ir arith-emulate-wide-int on arith.fptoui
// symptom: invalid-ir arith-emulate-wide-int on vector.shape_cast
// function: kernel
// input: dense<1.000000e+00> : tensor<1xbf16>

// XFAIL: *
// RUN: mlir-opt %s --arith-emulate-wide-int=widest-int-supported=32

func.func @kernel(%arg0: tensor<1xbf16>) -> vector<[1]xi32> {
  %c0 = arith.constant 0 : index
  %0 = ub.poison : bf16
  %1 = vector.transfer_read %arg0[%c0], %0 : tensor<1xbf16>, vector<[1]xbf16>
  %2 = arith.fptosi %1 : vector<[1]xbf16> to vector<[1]xi64>
  %3 = arith.trunci %2 : vector<[1]xi64> to vector<[1]xi32>
  return %3 : vector<[1]xi32>
}
