// The original program may not assume that a vector is densely packed in
// memory, but lowered IR may.
// RUN: misfold eval %s | FileCheck %s --check-prefix=EVAL
// RUN: misfold check %s --function=lowered --target rewrite --json \
// RUN:   --passes=--convert-vector-to-scf=target-rank=0 | FileCheck %s

// EVAL: @original: unsupported: {{.+}}
func.func @original() -> vector<2x3xi32> {
  %b = memref.alloc() : memref<2x3xi32>
  %whole = vector.type_cast %b : memref<2x3xi32> to memref<vector<2x3xi32>>
  %r = memref.load %whole[] : memref<vector<2x3xi32>>
  return %r : vector<2x3xi32>
}

// CHECK: "verdict": "pass"
func.func @lowered(%b: memref<3x4xi32>) -> vector<2x3xi32> {
  %c1 = arith.constant 1 : index
  %padding = arith.constant 0 : i32
  %r = vector.transfer_read %b[%c1, %c1], %padding {in_bounds = [true, true]}
      : memref<3x4xi32>, vector<2x3xi32>
  return %r : vector<2x3xi32>
}
