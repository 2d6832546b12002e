// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @sign_extended
// CHECK-NEXT: vector<2xi32>: 201 -193
func.func @sign_extended() -> vector<2xi32> {
  %a = arith.constant dense<[[100, 1], [-100, 2]]> : vector<2x2xi8>
  %x = arith.constant dense<[2, 3]> : vector<2xi8>
  %acc = arith.constant dense<[-2, 1]> : vector<2xi32>
  %r = vector.contract {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>,
                       affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      %a, %x, %acc : vector<2x2xi8>, vector<2xi8> into vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @masked_dot
// CHECK-NEXT: f32: 14
func.func @masked_dot() -> f32 {
  %a = arith.constant dense<[2.0, 3.0, 4.0]> : vector<3xf16>
  %acc = arith.constant 1.0 : f32
  %m = vector.constant_mask [2] : vector<3xi1>
  %r = vector.mask %m {
    vector.contract {
        indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>,
                         affine_map<(k) -> ()>],
        iterator_types = ["reduction"]}
        %a, %a, %acc : vector<3xf16>, vector<3xf16> into f32
  } : vector<3xi1> -> f32
  return %r : f32
}

// CHECK-LABEL: @outerproduct
// CHECK-NEXT: vector<2x2xf32>: 5 7 7 10
// CHECK-NEXT: vector<2xi32>: 9 18
func.func @outerproduct() -> (vector<2x2xf32>, vector<2xi32>) {
  %nine = arith.constant 9 : i32
  %a = arith.constant dense<[2.0, 3.0]> : vector<2xf32>
  %acc = arith.constant dense<1.0> : vector<2x2xf32>
  %i = arith.constant dense<[1, 2]> : vector<2xi32>
  %r0 = vector.outerproduct %a, %a, %acc : vector<2xf32>, vector<2xf32>
  %r1 = vector.outerproduct %i, %nine : vector<2xi32>, i32
  return %r0, %r1 : vector<2x2xf32>, vector<2xi32>
}
