// RUN: misfold eval %s | FileCheck %s --match-full-lines

// A loop is refused from its first iterations, but not for the cost of setting it up.

// CHECK-LABEL: @refused: unsupported: {{.+}} steps
func.func @refused() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000000000000 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  return %r : index
}

// CHECK-LABEL: @updated_in_place
// CHECK-NEXT: index: 2047
func.func @updated_in_place() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.constant 2047 : index
  %n = arith.constant 2048 : index
  %empty = tensor.empty() : tensor<2048x1024xindex>
  %all = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<2048x1024xindex> {
    %next = tensor.insert %i into %t[%i, %c0] : tensor<2048x1024xindex>
    scf.yield %next : tensor<2048x1024xindex>
  }
  %r = tensor.extract %all[%last, %c0] : tensor<2048x1024xindex>
  return %r : index
}

// A tensor that is read later is not updated in place.
// CHECK-LABEL: @kept
// CHECK-NEXT: i32: 1
// CHECK-NEXT: i32: 2
func.func @kept() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %empty = tensor.empty() : tensor<8192xi32>
  %first = tensor.insert %one into %empty[%c0] : tensor<8192xi32>
  %view = tensor.extract_slice %first[0] [1] [1] : tensor<8192xi32> to tensor<1xi32>
  %second = tensor.insert %two into %first[%c0] : tensor<8192xi32>
  %a = tensor.extract %view[%c0] : tensor<1xi32>
  %b = tensor.extract %second[%c0] : tensor<8192xi32>
  return %a, %b : i32, i32
}

// CHECK-LABEL: @parallel
// CHECK-NEXT: index: 600000
func.func @parallel() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 600000 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    scf.reduce(%c1 : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}
