// wrong-result  transform-interpreter / RewriteExtOfBitCast on arith.extsi
// result 0 differs in 1 of 8 elements, first at [5]: expected -2, got 6
//
// The fields of a bitcast are put together with shifts and masks, and the sign
// of the narrow integer is lost. arith.extsi copies the sign bit.
//
// passes: --transform-interpreter=entry-point=vector_rewrite_narrow_types
// target: rewrite
// signature: wrong-result RewriteExtOfBitCast on arith.extsi

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_rewrite_narrow_types \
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

func.func @kernel(%arg0: vector<3xi8>) -> tensor<8xi8> {
  %0 = vector.bitcast %arg0 : vector<3xi8> to vector<8xi3>
  %1 = arith.extsi %0 : vector<8xi3> to vector<8xi8>
  %2 = tensor.empty() : tensor<8xi8>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<8xi8>, tensor<8xi8>
  return %3 : tensor<8xi8>
}

func.func @main() -> tensor<8xi8> {
  %cst = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %0 = call @kernel(%cst) : (vector<3xi8>) -> tensor<8xi8>
  return %0 : tensor<8xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_rewrite_narrow_types(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<8xi8>)
  call @check0(%results#0) : (tensor<8xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<8xi8>) {
  %wants = arith.constant dense<[1, 0, 0, 1, 0, -2, 0, 0]> : tensor<8xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 8 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<8xi8>
    %want = tensor.extract %wants[%i0] : tensor<8xi8>
    %same = arith.cmpi eq, %got, %want : i8
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i8
    }
  }
  return
}
