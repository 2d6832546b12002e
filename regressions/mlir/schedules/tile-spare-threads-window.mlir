// wrong-result  transform-interpreter / tile_using_forall on tensor.extract_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [0, 0, 2, 0] [1, 1, -1, 1] [1, 1, 1, 1] is out of the bounds [1, 1, 1, 1]
//
// `num_threads` may exceed the size of a loop, and the spare threads then have
// nothing to do. They slice an operand that has a stride or a window with a
// negative size.
//
// passes: --transform-interpreter=entry-point=tile_using_forall
// target: rewrite
// signature: wrong-result tile_using_forall on tensor.extract_slice
// symptom: wrong-result tile_reduction_using_forall on tensor.extract_slice
// symptom: wrong-result tile_pack on tensor.extract_slice
// symptom: wrong-result fuse_into_containing_op on tensor.extract_slice
// symptom: wrong-result tile_unpack on tensor.extract_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=tile_using_forall \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<1> : tensor<2xi64>, strides = dense<[1, 2]> : tensor<2xi64>} ins(%arg0, %arg0, %c1_i32, %c1_i32 : tensor<1x1x1x1xi32>, tensor<1x1x1x1xi32>, i32, i32) outs(%arg0 : tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf_q", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [2, 2, 2, 0, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1x1xi32>)
  call @check0(%results#0) : (tensor<1x1x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
