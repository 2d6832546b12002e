// RUN: misfold eval %s | FileCheck %s --match-full-lines
// RUN: misfold check %s --target rewrite \
// RUN:   --passes=--bufferization-lower-deallocations --json \
// RUN: | FileCheck %s --check-prefix=LOWERED

// CHECK-LABEL: @address
// CHECK-NEXT: index: unknown
func.func @address() -> index {
  %m = memref.alloc() : memref<2xi32>
  %p = memref.extract_aligned_pointer_as_index %m : memref<2xi32> -> index
  return %p : index
}

// The lowering compares addresses to learn which results are owned.
// CHECK-LABEL: @compared
// LOWERED: "function": "compared"
// LOWERED: "verdict": "pass"
func.func @compared() -> (i1, i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  %owned:2 = bufferization.dealloc (%a : memref<2xi32>) if (%true)
      retain (%a, %b : memref<2xi32>, memref<2xi32>)
  return %owned#0, %owned#1 : i1, i1
}
