// wrong-result  transform-interpreter / VectorTransferFullPartialRewriter on vector.transfer_read
// introduces undefined behaviour: memref.subview: the slice [0, 0, 2, 0] [1, 1, -1, 1] [1, 1, 1, 1] is out of the bounds [1, 1, 1, 1]
//
// The slow path copies min(size - index, lanes) elements, which is negative
// when the read starts past the end. The definition lets the starting point be
// out of bounds.
//
// passes: --transform-interpreter=entry-point=vector_split_transfer_full_partial
// target: rewrite
// signature: wrong-result VectorTransferFullPartialRewriter on vector.transfer_read

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_split_transfer_full_partial \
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
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  %alloc = memref.alloc() : memref<1x1x1x1xi32>
  %subview = memref.subview %alloc[0, 0, 0, 0] [1, 1, 1, 1] [1, 1, 1, 1] : memref<1x1x1x1xi32> to memref<1x1x1x1xi32, strided<[1, 1, 1, 1]>>
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.transfer_read %subview[%c0, %c0, %c2, %c0], %c1_i32 : memref<1x1x1x1xi32, strided<[1, 1, 1, 1]>>, vector<1x1x1x1xi32>
  %1 = vector.transfer_write %0, %arg0[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x1x1x1xi32>, tensor<1x1x1x1xi32>
  return %1 : tensor<1x1x1x1xi32>
}

func.func @main() -> tensor<1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %0 = call @kernel(%cst) : (tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_split_transfer_full_partial(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
    } : !transform.any_op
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
