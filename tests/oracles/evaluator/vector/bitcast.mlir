// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @little_endian
// CHECK-NEXT: vector<2xi16>: 513 1027
// CHECK-NEXT: vector<8xi4>: 1 0 2 0 3 0 4 0
func.func @little_endian() -> (vector<2xi16>, vector<8xi4>) {
  %a = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %r0 = vector.bitcast %a : vector<4xi8> to vector<2xi16>
  %r1 = vector.bitcast %a : vector<4xi8> to vector<8xi4>
  return %r0, %r1 : vector<2xi16>, vector<8xi4>
}

// CHECK-LABEL: @float
// CHECK-NEXT: vector<2xi16>: 0 16256
func.func @float() -> vector<2xi16> {
  %a = arith.constant dense<1.0> : vector<1xf32>
  %r = vector.bitcast %a : vector<1xf32> to vector<2xi16>
  return %r : vector<2xi16>
}

// CHECK-LABEL: @nan
// CHECK-NEXT: vector<2xi16>: unknown unknown
func.func @nan() -> vector<2xi16> {
  %a = arith.constant dense<0x7FC00000> : vector<1xf32>
  %r = vector.bitcast %a : vector<1xf32> to vector<2xi16>
  return %r : vector<2xi16>
}
