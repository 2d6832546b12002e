// RUN: misfold eval %s | FileCheck %s

#columns = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>

// CHECK-LABEL: @round_trip
// CHECK-NEXT: tensor<2x2xi32>: 0 5 0 7
func.func @round_trip() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[0, 5], [0, 7]]> : tensor<2x2xi32>
  %s = sparse_tensor.convert %a : tensor<2x2xi32> to tensor<2x2xi32, #columns>
  %r = sparse_tensor.convert %s : tensor<2x2xi32, #columns> to tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: @floats: unsupported: {{.*}}only sparse integers
func.func @floats() -> tensor<1x1xf32> {
  %a = arith.constant dense<1.0> : tensor<1x1xf32>
  %s = sparse_tensor.convert %a : tensor<1x1xf32> to tensor<1x1xf32, #columns>
  %r = sparse_tensor.convert %s : tensor<1x1xf32, #columns> to tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: @returned: unsupported: {{.*}}returning a sparse tensor
func.func @returned() -> tensor<1x1xi32, #columns> {
  %a = arith.constant dense<1> : tensor<1x1xi32>
  %s = sparse_tensor.convert %a : tensor<1x1xi32> to tensor<1x1xi32, #columns>
  return %s : tensor<1x1xi32, #columns>
}

// CHECK-LABEL: @widened: unsupported: {{.*}}changing the element type
func.func @widened() -> tensor<1x1xi32> {
  %a = arith.constant dense<-7> : tensor<1x1xi8>
  %s = sparse_tensor.convert %a : tensor<1x1xi8> to tensor<1x1xi32, #columns>
  %r = sparse_tensor.convert %s : tensor<1x1xi32, #columns> to tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
