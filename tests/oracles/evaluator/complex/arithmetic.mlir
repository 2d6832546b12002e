// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @exact
// CHECK-NEXT: complex<f32>: -2 6
// CHECK-NEXT: i1: 1
// CHECK-NEXT: i64: 4611686019492741120
func.func @exact() -> (complex<f32>, i1, i64) {
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %b = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %conjugate = complex.conj %b : complex<f32>
  %r = complex.sub %a, %conjugate : complex<f32>
  %differ = complex.neq %b, %conjugate : complex<f32>
  %bits = complex.bitcast %a : complex<f32> to i64
  return %r, %differ, %bits : complex<f32>, i1, i64
}

// CHECK-LABEL: @bounded
// CHECK-NEXT: complex<f32>: [-5.0000{{.*}}, -4.9999{{.*}}] [9.9999{{.*}}, 10.0000{{.*}}]
// CHECK-NEXT: f32: [4.9999{{.*}}, 5.0000{{.*}}]
func.func @bounded() -> (complex<f32>, f32) {
  %a = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %b = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %product = complex.mul %a, %b : complex<f32>
  %size = complex.abs %b : complex<f32>
  return %product, %size : complex<f32>, f32
}

// CHECK-LABEL: @on_the_branch_cut
// CHECK-NEXT: complex<f32>: unknown unknown
func.func @on_the_branch_cut() -> complex<f32> {
  %a = complex.constant [-4.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.sqrt %a : complex<f32>
  return %r : complex<f32>
}

// CHECK-LABEL: @moved
// CHECK-NEXT: tensor<1x2xcomplex<f64>>: 3 4 5 6
func.func @moved() -> tensor<1x2xcomplex<f64>> {
  %a = arith.constant dense<[[(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)]]> : tensor<1x3xcomplex<f64>>
  %r = tensor.extract_slice %a[0, 1] [1, 2] [1, 1] : tensor<1x3xcomplex<f64>> to tensor<1x2xcomplex<f64>>
  return %r : tensor<1x2xcomplex<f64>>
}
