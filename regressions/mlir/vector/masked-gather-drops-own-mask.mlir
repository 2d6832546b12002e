// wrong-result  transform-interpreter / MaskedGatherOpPattern on vector.mask
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 9
//
// The mask of a vector.mask replaces that of the gather inside it. A lane that
// the gather's own mask leaves out is defined to come from its pass_thru.
//
// passes: --transform-interpreter=entry-point=vector_lower_masked_transfers
// target: rewrite
// signature: wrong-result MaskedGatherOpPattern on vector.mask

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_lower_masked_transfers \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<1xi32>, %arg1: vector<1xi1>) -> vector<1xi32> {
  %cst = arith.constant dense<9> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %cst_0 = arith.constant dense<0> : vector<1xindex>
  %cst_1 = arith.constant dense<false> : vector<1xi1>
  %0 = vector.mask %arg1 { vector.gather %cst[%c0] [%cst_0], %cst_1, %arg0 : tensor<1xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32> } : vector<1xi1> -> vector<1xi32>
  return %0 : vector<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : vector<1xi32>
  %cst_0 = arith.constant dense<true> : vector<1xi1>
  %0 = call @kernel(%cst, %cst_0) : (vector<1xi32>, vector<1xi1>) -> vector<1xi32>
  %1 = vector.extract %0[0] : i32 from vector<1xi32>
  %from_elements = tensor.from_elements %1 : tensor<1xi32>
  return %from_elements : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_masked_transfers(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
