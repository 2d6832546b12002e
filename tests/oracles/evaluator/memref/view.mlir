// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @bytes
// CHECK-NEXT: i16: 2313
func.func @bytes() -> i16 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %b = memref.alloc() : memref<8xi8>
  %byte = arith.constant 9 : i8
  linalg.fill ins(%byte : i8) outs(%b : memref<8xi8>)
  %v = memref.view %b[%c2][] : memref<8xi8> to memref<2xi16>
  %r = memref.load %v[%c1] : memref<2xi16>
  return %r : i16
}

// CHECK-LABEL: @same_place
// CHECK-NEXT: memref<1x1xi32>: 9
func.func @same_place() -> memref<1x1xi32> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %b = memref.alloc() : memref<8xi8>
  %v = memref.view %b[%c0][] : memref<8xi8> to memref<2xi32>
  %r = memref.view %b[%c0][] : memref<8xi8> to memref<1x1xi32>
  memref.store %nine, %v[%c0] : memref<2xi32>
  return %r : memref<1x1xi32>
}

// CHECK-LABEL: @too_long: undefined: {{.+}}
func.func @too_long() -> memref<2xi32> {
  %c2 = arith.constant 2 : index
  %b = memref.alloc() : memref<8xi8>
  %r = memref.view %b[%c2][] : memref<8xi8> to memref<2xi32>
  return %r : memref<2xi32>
}

// CHECK-LABEL: @two_types: unsupported: {{.+}}
func.func @two_types() -> i8 {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<8xi8>
  %v = memref.view %b[%c0][] : memref<8xi8> to memref<2xi32>
  %r = memref.load %b[%c0] : memref<8xi8>
  return %r : i8
}
