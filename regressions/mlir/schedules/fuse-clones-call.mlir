// wrong-result  transform-interpreter / fuse_producers
// global @state1 differs in 1 of 1 elements, first at [0]: expected 1, got 6
//
// Fusion must not repeat a side effect. A producer that cannot be tiled, such
// as a call, is cloned into the loop and stays there, so its side effects are
// repeated.
//
// passes: --transform-interpreter=entry-point=fuse_producers
// target: rewrite
// signature: wrong-result fuse_producers

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=fuse_producers \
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

func.func private @helper3(%arg0: tensor<1xi32>, %arg1: tensor<1xf32>) -> tensor<1xf32> {
  ml_program.global_store @state1 = %arg0 : tensor<1xi32>
  return %arg1 : tensor<1xf32>
}

ml_program.global private mutable @state1(dense<1> : tensor<1xi32>) : tensor<1xi32>

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xf32>, %arg2: tensor<1xi32>) -> tensor<1xf32> {
  %0 = call @helper3(%arg0, %arg1) : (tensor<1xi32>, tensor<1xf32>) -> tensor<1xf32>
  ml_program.global_store @state1 = %arg2 : tensor<1xi32>
  %transposed = linalg.transpose ins(%0 : tensor<1xf32>) outs(%arg1 : tensor<1xf32>) permutation = [0] 
  %transposed_0 = linalg.transpose ins(%transposed : tensor<1xf32>) outs(%arg1 : tensor<1xf32>) permutation = [0] 
  return %transposed_0 : tensor<1xf32>
}

func.func @main() -> (tensor<1xf32>, tensor<1xi32>) {
  %cst = arith.constant dense<6> : tensor<1xi32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %cst_1 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1xi32>, tensor<1xf32>, tensor<1xi32>) -> tensor<1xf32>
  %state1 = ml_program.global_load @state1 : tensor<1xi32>
  return %0, %state1 : tensor<1xf32>, tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.transpose", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %before_op:1, %op, %after_op = transform.split_handle %every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1xf32>, tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xf32>) -> ()
  call @check1(%results#1) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xf32>) {
  %wants = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xf32>
    %want = tensor.extract %wants[%i0] : tensor<1xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}

func.func @check1(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 1 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
