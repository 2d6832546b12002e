// wrong-result  lower-vector-mask / MaskedTransferReadOpPattern on vector.mask
// introduces undefined behaviour: vector.transfer_read: [1] is out of the bounds [1]
//
// The bounds check of a read becomes its own mask, and the mask of the
// vector.mask around it then replaces that. A lane that is out of bounds is
// defined to give the padding.
//
// passes: --transform-interpreter=entry-point=vector_materialize_masks
// target: cpu
// signature: wrong-result MaskedTransferReadOpPattern on vector.mask

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_materialize_masks \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<2xi1>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %alloc = memref.alloc() : memref<2xi32>
  %cst = arith.constant dense<[1, 2]> : vector<2xi32>
  vector.store %cst, %alloc[%c0] : memref<2xi32>, vector<2xi32>
  %subview = memref.subview %alloc[0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1]>>
  %0 = vector.mask %arg0 { vector.transfer_read %subview[%c0], %c7_i32 : memref<1xi32, strided<[1]>>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %0 : vector<2xi32>
}

module @schedule attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_materialize_masks(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield 
  }
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<true> : vector<2xi1>
  %0 = call @kernel(%cst) : (vector<2xi1>) -> vector<2xi32>
  %1 = vector.extract %0[0] : i32 from vector<2xi32>
  %2 = vector.extract %0[1] : i32 from vector<2xi32>
  %from_elements = tensor.from_elements %1, %2 : tensor<2xi32>
  return %from_elements : tensor<2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[1, 7]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
