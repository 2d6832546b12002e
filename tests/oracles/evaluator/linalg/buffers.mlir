// RUN: misfold eval %s | FileCheck %s --match-full-lines

// On buffers an op writes its outputs in place and has no results.

memref.global "private" constant @a : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global "private" @out : memref<2x2xi32> = dense<100>
memref.global "private" @row : memref<2xi32> = dense<[10, 20]>
memref.global "private" @scores : memref<2xf32> = dense<[1.0, 2.0]>

// CHECK-LABEL: @matmul
// CHECK-NEXT: memref<2x2xi32>: 107 110 115 122
func.func @matmul() -> memref<2x2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %out = memref.get_global @out : memref<2x2xi32>
  linalg.matmul ins(%a, %a : memref<2x2xi32>, memref<2x2xi32>) outs(%out : memref<2x2xi32>)
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @fill_a_column
// CHECK-NEXT: memref<2x2xi32>: 100 9 100 9
func.func @fill_a_column() -> memref<2x2xi32> {
  %out = memref.get_global @out : memref<2x2xi32>
  %v = arith.constant 9 : i32
  %column = memref.subview %out[0, 1] [2, 1] [1, 1] : memref<2x2xi32> to memref<2xi32, strided<[2], offset: 1>>
  linalg.fill ins(%v : i32) outs(%column : memref<2xi32, strided<[2], offset: 1>>)
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @copy
// CHECK-NEXT: memref<2x2xi32>: 1 2 3 4
func.func @copy() -> memref<2x2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %out = memref.get_global @out : memref<2x2xi32>
  linalg.copy ins(%a : memref<2x2xi32>) outs(%out : memref<2x2xi32>)
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @add_in_place
// CHECK-NEXT: memref<2x2xi32>: 101 102 103 104
func.func @add_in_place() -> memref<2x2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %out = memref.get_global @out : memref<2x2xi32>
  linalg.add ins(%a, %out : memref<2x2xi32>, memref<2x2xi32>) outs(%out : memref<2x2xi32>)
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @map
// CHECK-NEXT: memref<2x2xi32>: 1 4 9 16
func.func @map() -> memref<2x2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %out = memref.get_global @out : memref<2x2xi32>
  linalg.map { arith.muli } ins(%a, %a : memref<2x2xi32>, memref<2x2xi32>) outs(%out : memref<2x2xi32>)
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @generic
// CHECK-NEXT: memref<2xi32>: 14 26
func.func @generic() -> memref<2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %row = memref.get_global @row : memref<2xi32>
  linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%a : memref<2x2xi32>) outs(%row : memref<2xi32>) {
   ^bb0(%x: i32, %acc: i32):
    %v = arith.addi %x, %acc : i32
    linalg.yield %v : i32
  }
  return %row : memref<2xi32>
}

// CHECK-LABEL: @reduce
// CHECK-NEXT: memref<2xi32>: 13 27
func.func @reduce() -> memref<2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %row = memref.get_global @row : memref<2xi32>
  linalg.reduce { arith.addi } ins(%a : memref<2x2xi32>) outs(%row : memref<2xi32>) dimensions = [1]
  return %row : memref<2xi32>
}

// CHECK-LABEL: @broadcast
// CHECK-NEXT: memref<2x2xi32>: 10 10 20 20
func.func @broadcast() -> memref<2x2xi32> {
  %out = memref.get_global @out : memref<2x2xi32>
  %row = memref.get_global @row : memref<2xi32>
  linalg.broadcast ins(%row : memref<2xi32>) outs(%out : memref<2x2xi32>) dimensions = [1]
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @transpose
// CHECK-NEXT: memref<2x2xi32>: 1 3 2 4
func.func @transpose() -> memref<2x2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %out = memref.get_global @out : memref<2x2xi32>
  linalg.transpose ins(%a : memref<2x2xi32>) outs(%out : memref<2x2xi32>) permutation = [1, 0]
  return %out : memref<2x2xi32>
}

// CHECK-LABEL: @softmax_in_place
// CHECK-NEXT: memref<2xf32>: [0.268{{[0-9]*}}, 0.268{{[0-9]*}}] [0.731{{[0-9]*}}, 0.731{{[0-9]*}}]
func.func @softmax_in_place() -> memref<2xf32> {
  %scores = memref.get_global @scores : memref<2xf32>
  linalg.softmax dimension(0) ins(%scores : memref<2xf32>) outs(%scores : memref<2xf32>)
  return %scores : memref<2xf32>
}

// CHECK-LABEL: @into_constant: undefined: {{.+}}
func.func @into_constant() -> memref<2x2xi32> {
  %a = memref.get_global @a : memref<2x2xi32>
  %v = arith.constant 9 : i32
  linalg.fill ins(%v : i32) outs(%a : memref<2x2xi32>)
  return %a : memref<2x2xi32>
}

// CHECK-LABEL: @from_freed: undefined: {{.+}}
func.func @from_freed() -> memref<2x2xi32> {
  %out = memref.get_global @out : memref<2x2xi32>
  %m = memref.alloc() : memref<2x2xi32>
  memref.dealloc %m : memref<2x2xi32>
  linalg.copy ins(%m : memref<2x2xi32>) outs(%out : memref<2x2xi32>)
  return %out : memref<2x2xi32>
}
