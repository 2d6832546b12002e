// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @short_form
// CHECK-NEXT: tensor<2xi32>: 4 -3
func.func @short_form() -> tensor<2xi32> {
  %a = arith.constant dense<[5, 7]> : tensor<2xi32>
  %b = arith.constant dense<[1, 10]> : tensor<2xi32>
  %init = tensor.empty() : tensor<2xi32>
  %r = linalg.map { arith.subi }
      ins(%a, %b : tensor<2xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>)
  return %r : tensor<2xi32>
}

// CHECK-LABEL: @changes_type
// CHECK-NEXT: tensor<f32>: 255
func.func @changes_type() -> tensor<f32> {
  %a = arith.constant dense<-1> : tensor<i8>
  %init = tensor.empty() : tensor<f32>
  %r = linalg.map ins(%a : tensor<i8>) outs(%init : tensor<f32>) (%x: i8, %out: f32) {
    %v = arith.uitofp %x : i8 to f32
    linalg.yield %v : f32
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: @sizes_differ: undefined: {{.+}}
func.func @sizes_differ() -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %init = tensor.empty(%c3) : tensor<?xi32>
  %r = linalg.map { math.absi } ins(%d : tensor<?xi32>) outs(%init : tensor<?xi32>)
  return %r : tensor<?xi32>
}
