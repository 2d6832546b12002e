// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @accumulates
// CHECK-NEXT: tensor<2x2xi32>: 122 128 149 164
func.func @accumulates() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %b = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %init = arith.constant dense<100> : tensor<2x2xi32>
  %r = linalg.matmul
      ins(%a, %b : tensor<2x3xi32>, tensor<3x2xi32>)
      outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @transposed_a
// CHECK-NEXT: tensor<2x2xi32>: 35 44 44 56
func.func @transposed_a() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %b = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %init = arith.constant dense<0> : tensor<2x2xi32>
  %r = linalg.matmul
      indexing_maps = [affine_map<(m, n, k) -> (k, m)>,
                       affine_map<(m, n, k) -> (k, n)>,
                       affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<3x2xi32>, tensor<3x2xi32>)
      outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @widens_first
// CHECK-NEXT: tensor<1x1xi32>: -12800
func.func @widens_first() -> tensor<1x1xi32> {
  %a = arith.constant dense<-128> : tensor<1x1xi8>
  %b = arith.constant dense<100> : tensor<1x1xi8>
  %init = arith.constant dense<0> : tensor<1x1xi32>
  %r = linalg.matmul
      ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>)
      outs(%init : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// CHECK-LABEL: @unsigned_cast
// CHECK-NEXT: tensor<1x1xi32>: 12800
func.func @unsigned_cast() -> tensor<1x1xi32> {
  %a = arith.constant dense<-128> : tensor<1x1xi8>
  %b = arith.constant dense<100> : tensor<1x1xi8>
  %init = arith.constant dense<0> : tensor<1x1xi32>
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>)
      outs(%init : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// CHECK-LABEL: @wraps
// CHECK-NEXT: tensor<1x1xi8>: 44
func.func @wraps() -> tensor<1x1xi8> {
  %a = arith.constant dense<[[100, 100]]> : tensor<1x2xi8>
  %b = arith.constant dense<[[1], [2]]> : tensor<2x1xi8>
  %init = arith.constant dense<0> : tensor<1x1xi8>
  %r = linalg.matmul
      ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>)
      outs(%init : tensor<1x1xi8>) -> tensor<1x1xi8>
  return %r : tensor<1x1xi8>
}

// CHECK-LABEL: @i1_is_or_of_and
// CHECK-NEXT: tensor<1x2xi1>: 1 0
func.func @i1_is_or_of_and() -> tensor<1x2xi1> {
  %a = arith.constant dense<[[true, true]]> : tensor<1x2xi1>
  %b = arith.constant dense<[[true, false], [true, false]]> : tensor<2x2xi1>
  %init = arith.constant dense<false> : tensor<1x2xi1>
  %r = linalg.matmul
      ins(%a, %b : tensor<1x2xi1>, tensor<2x2xi1>)
      outs(%init : tensor<1x2xi1>) -> tensor<1x2xi1>
  return %r : tensor<1x2xi1>
}

// CHECK-LABEL: @wide_accumulator
// CHECK-NEXT: tensor<1x1xf32>: 2209.5
func.func @wide_accumulator() -> tensor<1x1xf32> {
  %a = arith.constant dense<[[47.0, 1.0]]> : tensor<1x2xf16>
  %b = arith.constant dense<[[47.0], [0.5]]> : tensor<2x1xf16>
  %init = arith.constant dense<0.0> : tensor<1x1xf32>
  %r = linalg.matmul
      ins(%a, %b : tensor<1x2xf16>, tensor<2x1xf16>)
      outs(%init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: @empty_k
// CHECK-NEXT: tensor<1x2xi32>: 7 8
func.func @empty_k() -> tensor<1x2xi32> {
  %a = arith.constant dense<> : tensor<1x0xi32>
  %b = arith.constant dense<> : tensor<0x2xi32>
  %init = arith.constant dense<[[7, 8]]> : tensor<1x2xi32>
  %r = linalg.matmul
      ins(%a, %b : tensor<1x0xi32>, tensor<0x2xi32>)
      outs(%init : tensor<1x2xi32>) -> tensor<1x2xi32>
  return %r : tensor<1x2xi32>
}

// CHECK-LABEL: @uninitialised_init
// CHECK-NEXT: tensor<1x1xi32>: uninitialised
func.func @uninitialised_init() -> tensor<1x1xi32> {
  %a = arith.constant dense<1> : tensor<1x1xi32>
  %b = arith.constant dense<1> : tensor<1x1xi32>
  %init = tensor.empty() : tensor<1x1xi32>
  %r = linalg.matmul
      ins(%a, %b : tensor<1x1xi32>, tensor<1x1xi32>)
      outs(%init : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// CHECK-LABEL: @k_differs: undefined: {{.+}}
func.func @k_differs() -> tensor<2x3xi32> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %d = tensor.cast %t : tensor<2x3xi32> to tensor<?x?xi32>
  %init = arith.constant dense<0> : tensor<2x3xi32>
  %r = linalg.matmul ins(%d, %d : tensor<?x?xi32>, tensor<?x?xi32>)
      outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
