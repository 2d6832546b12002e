// wrong-result  sccp on vector.transfer_read
// introduces undefined behaviour: vector.transfer_read: [0, 1, 0, 0] is out of the bounds [1, 1, 1, 1]
//
// A tensor.dim folds to a size of its slice, which is not its operand. It takes
// the constant that this size has in the first iteration, and is not visited
// again once the size turns out to vary. So the mask of the last tile is too
// large.
//
// passes: --transform-interpreter=entry-point=fuse_producers --convert-scf-to-cf --transform-interpreter=entry-point=vectorize_masked --sccp
// target: rewrite
// signature: wrong-result sccp on vector.transfer_read
// symptom: wrong-result sccp on bufferization.materialize_in_destination

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=fuse_producers \
// RUN:   --convert-scf-to-cf \
// RUN:   --transform-interpreter=entry-point=vectorize_masked --symbol-dce \
// RUN:   --sccp --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x5x1x1xi16>) -> tensor<1x5x1x1xi16> {
  %0 = tensor.empty() : tensor<1x1xi32>
  %c1_i16 = arith.constant 1 : i16
  %1 = linalg.fill ins(%c1_i16 : i16) outs(%arg0 : tensor<1x5x1x1xi16>) -> tensor<1x5x1x1xi16>
  %2 = linalg.pooling_nchw_sum {dilations = dense<1> : tensor<2xi64>, strides = dense<[3, 1]> : tensor<2xi64>} ins(%arg0, %0 : tensor<1x5x1x1xi16>, tensor<1x1xi32>) outs(%1 : tensor<1x5x1x1xi16>) -> tensor<1x5x1x1xi16>
  return %2 : tensor<1x5x1x1xi16>
}

func.func @main() -> tensor<1x5x1x1xi16> {
  %cst = arith.constant dense<[[[[1]], [[2]], [[3]], [[4]], [[5]]]]> : tensor<1x5x1x1xi16>
  %0 = call @kernel(%cst) : (tensor<1x5x1x1xi16>) -> tensor<1x5x1x1xi16>
  return %0 : tensor<1x5x1x1xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.pooling_nchw_sum", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.fuse %op tile_sizes [0, 4, 0, 2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.fill", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 4, 1, 1] : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x5x1x1xi16>)
  call @check0(%results#0) : (tensor<1x5x1x1xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x5x1x1xi16>) {
  %wants = arith.constant dense<[[[[2]], [[3]], [[4]], [[5]], [[6]]]]> : tensor<1x5x1x1xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 5 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x5x1x1xi16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x5x1x1xi16>
          %same = arith.cmpi eq, %got, %want : i16
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i16
          }
        }
      }
    }
  }
  return
}
