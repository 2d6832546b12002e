// wrong-result  transform-interpreter / pad_operands
// result 0 is 0x2xi32, expected 1x2xi32
//
// A padded op must give a result of the old size. Where an output's index is
// the constant 0 and its size is dynamic, that size is computed as 0.
//
// passes: --linalg-fold-unit-extent-dims --transform-interpreter=entry-point=pad_operands
// target: rewrite
// signature: wrong-result pad_operands
// symptom: wrong-result pad_operands on bufferization.materialize_in_destination
// symptom: wrong-result pad_operands on tensor.extract_slice
// symptom: wrong-result pad_operands on tensor.expand_shape
// symptom: wrong-result pad_operands on tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --linalg-fold-unit-extent-dims \
// RUN:   --transform-interpreter=entry-point=pad_operands --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2xi32>) -> tensor<?x2xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<?x2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x2xi32>) outs(%0 : tensor<?x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<?x2xi32>
  return %1 : tensor<?x2xi32>
}

func.func @main() -> tensor<?x2xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = call @kernel(%cst) : (tensor<1x2xi32>) -> tensor<?x2xi32>
  return %0 : tensor<?x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.pad %op pad_to_multiple_of [2] {padding_values = [0 : i32, 0 : i32], padding_dimensions = [0], nofold_flags = [0, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x2xi32>)
  call @check0(%results#0) : (tensor<?x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x2xi32>) {
  %wants = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x2xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<?x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
