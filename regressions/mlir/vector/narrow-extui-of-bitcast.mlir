// wrong-result  transform-interpreter / RewriteExtOfBitCast on arith.extui
// result 0 differs in 2 of 2 elements, first at [0]: expected 513, got poison
//
// The fields of a bitcast are shifted into place in its source's type, even
// where they are wider than that. Their high bits are lost, or the shift is
// poison. arith.extui keeps the value.
//
// passes: --transform-interpreter=entry-point=vector_rewrite_narrow_types
// target: rewrite
// signature: wrong-result RewriteExtOfBitCast on arith.extui
// symptom: wrong-result RewriteExtOfBitCast on arith.extsi

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_rewrite_narrow_types \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<3xi8>) -> tensor<2xi16> {
  %0 = vector.bitcast %arg0 : vector<3xi8> to vector<2xi12>
  %1 = arith.extui %0 : vector<2xi12> to vector<2xi16>
  %2 = tensor.empty() : tensor<2xi16>
  %c0 = arith.constant 0 : index
  %3 = vector.transfer_write %1, %2[%c0] {in_bounds = [true]} : vector<2xi16>, tensor<2xi16>
  return %3 : tensor<2xi16>
}

func.func @main() -> tensor<2xi16> {
  %cst = arith.constant dense<[1, 2, 127]> : vector<3xi8>
  %0 = call @kernel(%cst) : (vector<3xi8>) -> tensor<2xi16>
  return %0 : tensor<2xi16>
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
  %results:1 = call @main() : () -> (tensor<2xi16>)
  call @check0(%results#0) : (tensor<2xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi16>) {
  %wants = arith.constant dense<[513, 2032]> : tensor<2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi16>
    %want = tensor.extract %wants[%i0] : tensor<2xi16>
    %same = arith.cmpi eq, %got, %want : i16
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i16
    }
  }
  return
}
