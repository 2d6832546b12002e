// wrong-result  transform-interpreter / flatten_elementwise
// result 0 differs in 4 of 8 elements, first at [0, 0, 1]: expected 3, got 2
//
// The op is to fail where it cannot flatten. It collapses an operand whose map
// permutes the loops as if they were in order, and the transposition is lost.
//
// passes: --transform-interpreter=entry-point=flatten_elementwise
// target: rewrite
// signature: wrong-result flatten_elementwise
// symptom: wrong-result flatten_elementwise on linalg.*
// symptom: invalid-ir flatten_elementwise on memref.collapse_shape
// symptom: invalid-ir flatten_elementwise on tensor.collapse_shape
// symptom: wrong-result flatten_elementwise on tensor.collapse_shape

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=flatten_elementwise \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x2x2xi32>) outs(%arg0 : tensor<2x2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2x2xi32>
  return %0 : tensor<2x2x2xi32>
}

func.func @main() -> tensor<2x2x2xi32> {
  %cst = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : tensor<2x2x2xi32>
  %0 = call @kernel(%cst) : (tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  return %0 : tensor<2x2x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @flatten_elementwise(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.flatten_elementwise %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2x2xi32>)
  call @check0(%results#0) : (tensor<2x2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2x2xi32>) {
  %wants = arith.constant dense<[[[1, 3], [2, 4]], [[5, 7], [6, 8]]]> : tensor<2x2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x2x2xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x2x2xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
