// RUN: misfold eval %s | FileCheck %s --match-full-lines

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : compressed)}>
!sizes = !sparse_tensor.storage_specifier<#rows>

// Setting a field changes neither the other fields nor the old specifier.
// CHECK-LABEL: @fields
// CHECK-NEXT: index: 7
// CHECK-NEXT: index: 0
// CHECK-NEXT: index: 0
// CHECK-NEXT: index: 0
func.func @fields() -> (index, index, index, index) {
  %c7 = arith.constant 7 : index
  %old = sparse_tensor.storage_specifier.init : !sizes
  %new = sparse_tensor.storage_specifier.set %old pos_mem_sz at 1 with %c7 : !sizes
  %a = sparse_tensor.storage_specifier.get %new pos_mem_sz at 1 : !sizes
  %b = sparse_tensor.storage_specifier.get %new pos_mem_sz at 0 : !sizes
  %c = sparse_tensor.storage_specifier.get %new crd_mem_sz at 1 : !sizes
  %d = sparse_tensor.storage_specifier.get %old pos_mem_sz at 1 : !sizes
  return %a, %b, %c, %d : index, index, index, index
}

#list = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
!list = !sparse_tensor.storage_specifier<#list>

// The levels of a list of coordinates share one buffer.
// CHECK-LABEL: @list
// CHECK-NEXT: index: 6
func.func @list() -> index {
  %c6 = arith.constant 6 : index
  %old = sparse_tensor.storage_specifier.init : !list
  %new = sparse_tensor.storage_specifier.set %old crd_mem_sz at 1 with %c6 : !list
  %size = sparse_tensor.storage_specifier.get %new crd_mem_sz at 0 : !list
  return %size : index
}
