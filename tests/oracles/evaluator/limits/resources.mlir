// RUN: %exits 3 misfold eval %s | FileCheck %s --match-full-lines

// A program that would take too much memory or time is reported as unsupported,
// not as undefined.

func.func private @forever(%i: index) -> index {
  %r = call @forever(%i) : (index) -> index
  return %r : index
}

// CHECK-LABEL: @huge_tensor: unsupported: {{.+}}
func.func @huge_tensor() -> tensor<1000000x1000000xf32> {
  %r = tensor.empty() : tensor<1000000x1000000xf32>
  return %r : tensor<1000000x1000000xf32>
}

// CHECK-LABEL: @huge_constant: unsupported: {{.+}}
func.func @huge_constant() -> tensor<1000000x1000000xf32> {
  %r = arith.constant dense<1.0> : tensor<1000000x1000000xf32>
  return %r : tensor<1000000x1000000xf32>
}

// CHECK-LABEL: @element_count_wraps: unsupported: {{.+}}
func.func @element_count_wraps() -> tensor<?x?xf32> {
  %n = arith.constant 4294967296 : index
  %r = tensor.empty(%n, %n) : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @huge_buffer: unsupported: {{.+}}
func.func @huge_buffer() -> memref<?xf32> {
  %n = arith.constant 9223372036854775807 : index
  %r = memref.alloc(%n) : memref<?xf32>
  return %r : memref<?xf32>
}

// CHECK-LABEL: @huge_view: unsupported: {{.+}}
func.func @huge_view() -> memref<1000000000000xi32, strided<[0]>> {
  %m = memref.alloc() : memref<1xi32>
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [1000000000000], strides: [0]
      : memref<1xi32> to memref<1000000000000xi32, strided<[0]>>
  return %r : memref<1000000000000xi32, strided<[0]>>
}

// CHECK-LABEL: @endless_loop: unsupported: {{.+}}
func.func @endless_loop() -> index {
  %c0 = arith.constant 0 : index
  cf.br ^loop
^loop:
  cf.br ^loop
^exit:
  return %c0 : index
}

// CHECK-LABEL: @deep_recursion: unsupported: {{.+}}
func.func @deep_recursion() -> index {
  %c0 = arith.constant 0 : index
  %r = call @forever(%c0) : (index) -> index
  return %r : index
}
