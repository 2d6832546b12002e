// wrong-result  transform-interpreter / tile_using_forall on memref.subview
// introduces undefined behaviour: memref.subview: the slice [2] [-1] [1] is out of the bounds [1]
//
// `num_threads` may exceed the size of a loop, and the spare threads then have
// nothing to do. They slice an operand that has a stride or a window with a
// negative size.
//
// passes: --one-shot-bufferize --transform-interpreter=entry-point=tile_using_forall
// target: rewrite
// signature: wrong-result tile_using_forall on memref.subview

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --one-shot-bufferize \
// RUN:   --transform-interpreter=entry-point=tile_using_forall --symbol-dce \
// RUN:   --convert-elementwise-to-linalg --inline=default-pipeline= \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map copy-before-write' \
// RUN:   --convert-bufferization-to-memref --scf-forall-to-for \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi32>) outs(%arg1 : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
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
