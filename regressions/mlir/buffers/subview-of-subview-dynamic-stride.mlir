// invalid-ir  fold-memref-alias-ops / SubViewOfSubViewFolder on memref.subview
// expected result type to be 'memref<1xf16, strided<[1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1xf16, strided<[?]>>'
//
// A stride that is a constant operand becomes static when two subviews are
// merged, while the result keeps its dynamic layout. A pass must leave valid
// IR.
//
// passes: --fold-memref-alias-ops
// target: rewrite
// signature: invalid-ir SubViewOfSubViewFolder on memref.subview

// XFAIL: *
// RUN: mlir-opt %s --fold-memref-alias-ops

func.func @kernel() {
  %alloc = memref.alloc() : memref<1xf16>
  %subview = memref.subview %alloc[0] [1] [1] : memref<1xf16> to memref<1xf16, strided<[1]>>
  %c1 = arith.constant 1 : index
  %subview_0 = memref.subview %subview[0] [1] [%c1] : memref<1xf16, strided<[1]>> to memref<1xf16, strided<[?]>>
  %alloc_1 = memref.alloc() : memref<1xf16>
  memref.copy %subview_0, %alloc_1 : memref<1xf16, strided<[?]>> to memref<1xf16>
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
