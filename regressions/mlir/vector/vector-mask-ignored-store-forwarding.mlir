// wrong-result  transform-interpreter / erase_dead_alloc_and_stores
// result 0 differs in 1 of 2 elements, first at [0, 1, 0]: expected 1, got -128
//
// A stored vector is forwarded to a read inside a vector.mask. Its masked-off
// lanes must be the padding.
//
// passes: --transform-interpreter=entry-point=erase_dead_alloc_and_stores
// target: rewrite
// signature: wrong-result erase_dead_alloc_and_stores

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=erase_dead_alloc_and_stores \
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

func.func @kernel(%arg0: vector<1x2x1xi1>) -> tensor<1x2x1xi8> {
  %alloc = memref.alloc() : memref<1x2x1xi8>
  %subview = memref.subview %alloc[0, 0, 0] [1, 2, 1] [1, 1, 2] : memref<1x2x1xi8> to memref<1x2x1xi8, strided<[2, 1, 2]>>
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<-128> : vector<1x2x1xi8>
  vector.transfer_write %cst, %subview[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x2x1xi8>, memref<1x2x1xi8, strided<[2, 1, 2]>>
  %c1_i8 = arith.constant 1 : i8
  %0 = vector.mask %arg0 { vector.transfer_read %subview[%c0, %c0, %c0], %c1_i8 {in_bounds = [true, true, true]} : memref<1x2x1xi8, strided<[2, 1, 2]>>, vector<1x2x1xi8> } : vector<1x2x1xi1> -> vector<1x2x1xi8>
  %1 = tensor.empty() : tensor<1x2x1xi8>
  %2 = vector.transfer_write %0, %1[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x2x1xi8>, tensor<1x2x1xi8>
  return %2 : tensor<1x2x1xi8>
}

func.func @main() -> tensor<1x2x1xi8> {
  %cst = arith.constant dense<[[[true], [false]]]> : vector<1x2x1xi1>
  %0 = call @kernel(%cst) : (vector<1x2x1xi1>) -> tensor<1x2x1xi8>
  return %0 : tensor<1x2x1xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @erase_dead_alloc_and_stores(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.memref.erase_dead_alloc_and_stores %functions : (!transform.any_op) -> ()
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x1xi8>)
  call @check0(%results#0) : (tensor<1x2x1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x1xi8>) {
  %wants = arith.constant dense<[[[-128], [1]]]> : tensor<1x2x1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x2x1xi8>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x2x1xi8>
        %same = arith.cmpi eq, %got, %want : i8
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i8
        }
      }
    }
  }
  return
}
