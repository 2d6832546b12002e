// RUN: mlir-opt %s --load-pass-plugin=%plugins/DivToShift.so \
// RUN:   --pass-pipeline='builtin.module(div-to-shift)' | FileCheck %s

// CHECK-LABEL: func @average
// CHECK: arith.shrsi
func.func @average(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %two = arith.constant 2 : i32
  %mean = linalg.map ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%a : tensor<?xi32>)
    (%x: i32, %y: i32, %init: i32) {
      %sum = arith.addi %x, %y : i32
      %half = arith.divsi %sum, %two : i32
      linalg.yield %half : i32
    }
  return %mean : tensor<?xi32>
}
