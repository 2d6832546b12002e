// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @inserts
// CHECK-NEXT: tensor<5xindex>: 7 1 7 3 7
func.func @inserts() -> tensor<5xindex> {
  %init = arith.constant dense<7> : tensor<5xindex>
  %r = scf.forall (%i) = (1) to (5) step (2) shared_outs(%o = %init)
      -> tensor<5xindex> {
    %s = tensor.from_elements %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1]
          : tensor<1xindex> into tensor<5xindex>
    }
  }
  return %r : tensor<5xindex>
}

// CHECK-LABEL: @overlap: undefined: {{.+}}
func.func @overlap() -> tensor<5xindex> {
  %init = arith.constant dense<7> : tensor<5xindex>
  %r = scf.forall (%i) in (2) shared_outs(%o = %init) -> tensor<5xindex> {
    %s = tensor.splat %i : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [2] [1]
          : tensor<2xindex> into tensor<5xindex>
    }
  }
  return %r : tensor<5xindex>
}

// CHECK-LABEL: @memref
// CHECK-NEXT: memref<2xindex>: 0 1
func.func @memref() -> memref<2xindex> {
  %c2 = arith.constant 2 : index
  %r = memref.alloc() : memref<2xindex>
  scf.forall (%i) in (%c2) {
    memref.store %i, %r[%i] : memref<2xindex>
  }
  return %r : memref<2xindex>
}

// CHECK-LABEL: @used_but_not_inserted
// CHECK-NEXT: tensor<1xindex>: unknown
// CHECK-NEXT: tensor<1xindex>: 7
func.func @used_but_not_inserted() -> (tensor<1xindex>, tensor<1xindex>) {
  %init = arith.constant dense<7> : tensor<1xindex>
  %r:2 = scf.forall (%i) in (1) shared_outs(%used = %init, %idle = %init)
      -> (tensor<1xindex>, tensor<1xindex>) {
    %s = tensor.insert %i into %used[%i] : tensor<1xindex>
    scf.forall.in_parallel {}
  }
  return %r#0, %r#1 : tensor<1xindex>, tensor<1xindex>
}

// CHECK-LABEL: @racing_inserts
// CHECK-NEXT: tensor<2xi32>: 7 2
// CHECK-NEXT: tensor<2xi32>: unknown 2
func.func @racing_inserts() -> (tensor<2xi32>, tensor<2xi32>) {
  %init = arith.constant dense<[1, 2]> : tensor<2xi32>
  %new = arith.constant dense<7> : tensor<1xi32>
  %r:2 = scf.forall (%i) in (1) shared_outs(%a = %init, %b = %init) -> (tensor<2xi32>, tensor<2xi32>) {
    %old = tensor.extract_slice %a[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %a[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %old into %b[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}
