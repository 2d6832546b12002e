// RUN: misfold eval %s | FileCheck %s

!t = tensor<1xi32>

// CHECK-LABEL: @overflow
// CHECK: undefined{{.*}}an integer overflows
func.func @overflow() -> !t {
  %a = arith.constant dense<2147483647> : !t
  %r = tosa.add %a, %a : (!t, !t) -> !t
  return %r : !t
}

// CHECK-LABEL: @by_zero
// CHECK: undefined{{.*}}division by zero
func.func @by_zero() -> !t {
  %a = arith.constant dense<0> : !t
  %r = tosa.intdiv %a, %a : (!t, !t) -> !t
  return %r : !t
}

// CHECK-LABEL: @long_shift
// CHECK: undefined{{.*}}the shift is out of range
func.func @long_shift() -> !t {
  %a = arith.constant dense<32> : !t
  %r = tosa.logical_left_shift %a, %a : (!t, !t) -> !t
  return %r : !t
}

// CHECK-LABEL: @no_such_row
// CHECK: undefined{{.*}}out of the bounds
func.func @no_such_row() -> tensor<1x1x1xi32> {
  %values = arith.constant dense<1> : tensor<1x2x1xi32>
  %rows = arith.constant dense<2> : tensor<1x1xi32>
  %r = tosa.gather %values, %rows
      : (tensor<1x2x1xi32>, tensor<1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}

// CHECK-LABEL: @row_twice
// CHECK: undefined{{.*}}an index is repeated
func.func @row_twice() -> tensor<1x2x1xi32> {
  %values = arith.constant dense<1> : tensor<1x2x1xi32>
  %rows = arith.constant dense<1> : tensor<1x2xi32>
  %r = tosa.scatter %values, %rows, %values
      : (tensor<1x2x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>)
      -> tensor<1x2x1xi32>
  return %r : tensor<1x2x1xi32>
}

// CHECK-LABEL: @empty
// CHECK: undefined{{.*}}an operand is empty
func.func @empty() -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %a = tensor.empty(%c0) : tensor<?xi32>
  %r = tosa.abs %a : (tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: @large_image
// CHECK: undefined{{.*}}the image is too large
func.func @large_image() -> tensor<1x1x?x1xi8> {
  %a = arith.constant dense<1> : tensor<1x1x9x1xi8>
  %scale = tosa.const_shape {values = dense<[1, 1, 2048, 1]> : tensor<4xindex>}
      : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<0> : tensor<2xindex>}
      : () -> !tosa.shape<2>
  %r = tosa.resize %a, %scale, %zeros, %zeros {mode = NEAREST_NEIGHBOR}
      : (tensor<1x1x9x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>)
      -> tensor<1x1x?x1xi8>
  return %r : tensor<1x1x?x1xi8>
}

// The verifier cannot see that the kernel is too small for this padding.
// CHECK-LABEL: @crops_a_whole_kernel
// CHECK: undefined{{.*}}the padding is out of range
!any = tensor<1x1x?x1xi32>
func.func @crops_a_whole_kernel() -> !any {
  %a = arith.constant dense<1> : tensor<1x1x3x1xi8>
  %one = arith.constant dense<1> : tensor<1x1x1x1xi8>
  %w = tensor.cast %one : tensor<1x1x1x1xi8> to tensor<1x1x?x1xi8>
  %bias = arith.constant dense<0> : !t
  %z = arith.constant dense<0> : tensor<1xi8>
  %r = tosa.transpose_conv2d %a, %w, %bias, %z, %z {acc_type = i32,
      out_pad = array<i64: 0, 0, -1, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x3x1xi8>, tensor<1x1x?x1xi8>, !t, tensor<1xi8>, tensor<1xi8>)
      -> !any
  return %r : !any
}

// One well-defined function, so that the run has something to judge.
// CHECK-LABEL: @wraps
// CHECK-NEXT: tensor<1xi32>: 1
func.func @wraps() -> !t {
  %a = arith.constant dense<2147483647> : !t
  %zero = arith.constant dense<0> : tensor<1xi8>
  %r = tosa.mul %a, %a, %zero : (!t, !t, tensor<1xi8>) -> !t
  return %r : !t
}
