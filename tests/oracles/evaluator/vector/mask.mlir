// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @create
// CHECK-NEXT: vector<2x3xi1>: 1 1 0 1 1 0
// CHECK-NEXT: vector<3xi1>: 1 0 0
// CHECK-NEXT: vector<i1>: 1
func.func @create() -> (vector<2x3xi1>, vector<3xi1>, vector<i1>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r0 = vector.create_mask %c3, %c2 : vector<2x3xi1>
  %r1 = vector.constant_mask [1] : vector<3xi1>
  %r2 = vector.create_mask %c1 : vector<i1>
  return %r0, %r1, %r2 : vector<2x3xi1>, vector<3xi1>, vector<i1>
}

// A lane that is masked off need not be in bounds.
// CHECK-LABEL: @transfers
// CHECK-NEXT: vector<4xi32>: 5 6 9 9
// CHECK-NEXT: tensor<2x3xi32>: 5 6 3 4 5 6
func.func @transfers() -> (vector<4xi32>, tensor<2x3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %m = vector.constant_mask [2] : vector<4xi1>
  %r0 = vector.mask %m {
    vector.transfer_read %t[%c1, %c1], %nine {in_bounds = [true]}
        : tensor<2x3xi32>, vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  %r1 = vector.mask %m {
    vector.transfer_write %r0, %t[%c0, %c0] {in_bounds = [true]}
        : vector<4xi32>, tensor<2x3xi32>
  } : vector<4xi1> -> tensor<2x3xi32>
  return %r0, %r1 : vector<4xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: @passthru
// CHECK-NEXT: vector<2xi32>: 1 8
func.func @passthru() -> vector<2xi32> {
  %a = arith.constant dense<[1, 2]> : vector<2xi32>
  %p = arith.constant dense<[7, 8]> : vector<2xi32>
  %m = vector.constant_mask [1] : vector<2xi1>
  %r = vector.mask %m, %p { vector.yield %a : vector<2xi32> }
      : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @reduction
// CHECK-NEXT: vector<2xi32>: 13 20
func.func @reduction() -> vector<2xi32> {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %acc = arith.constant dense<[10, 20]> : vector<2xi32>
  %m = vector.constant_mask [1, 2] : vector<2x3xi1>
  %r = vector.mask %m {
    vector.multi_reduction <add>, %v, %acc [1]
        : vector<2x3xi32> to vector<2xi32>
  } : vector<2x3xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @gather
// CHECK-NEXT: vector<2xi32>: 3 uninitialised
func.func @gather() -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %i = arith.constant dense<[2, 99]> : vector<2xi32>
  %all = arith.constant dense<true> : vector<2xi1>
  %m = vector.constant_mask [1] : vector<2xi1>
  %r = vector.mask %m {
    vector.gather %t[%c0, %c0] [%i], %all, %i
        : tensor<2x3xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
        into vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
