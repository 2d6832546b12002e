// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @alone
// CHECK-NEXT: i32: -1
// CHECK-NEXT: i32: 5
// CHECK-NEXT: memref<i32>: -1
func.func @alone() -> (i32, i32, memref<i32>) {
  %m1 = arith.constant -1 : i32
  %c5 = arith.constant 5 : i32
  %x = memref.alloc() : memref<i32>
  %unset = memref.atomic_rmw assign %m1, %x[] : (i32, memref<i32>) -> i32
  %a = memref.atomic_rmw maxs %c5, %x[] : (i32, memref<i32>) -> i32
  %b = memref.atomic_rmw maxu %m1, %x[] : (i32, memref<i32>) -> i32
  return %a, %b, %x : i32, i32, memref<i32>
}

// The old value that each iteration gets depends on the order of the
// iterations, but the final sum does not.
// CHECK-LABEL: @in_parallel
// CHECK-NEXT: memref<i32>: 20
// CHECK-NEXT: memref<3xi32>: unknown unknown unknown
func.func @in_parallel() -> (memref<i32>, memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : i32
  %x = memref.alloc() : memref<i32>
  %found = memref.alloc() : memref<3xi32>
  memref.store %c5, %x[] : memref<i32>
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %old = memref.atomic_rmw addi %c5, %x[] : (i32, memref<i32>) -> i32
    memref.store %old, %found[%i] : memref<3xi32>
  }
  return %x, %found : memref<i32>, memref<3xi32>
}

// Each iteration adds, and then loads or xors.
func.func private @add_and(%loads: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : i32
  %x = memref.alloc() : memref<i32>
  memref.store %c5, %x[] : memref<i32>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %a = memref.atomic_rmw addi %c5, %x[] : (i32, memref<i32>) -> i32
    scf.if %loads {
      %b = memref.load %x[] : memref<i32>
    } else {
      %b = memref.atomic_rmw xori %c5, %x[] : (i32, memref<i32>) -> i32
    }
  }
  return
}

// CHECK-LABEL: @beside_a_load: undefined: memref.atomic_rmw: races with another thread or iteration
func.func @beside_a_load() {
  %true = arith.constant true
  call @add_and(%true) : (i1) -> ()
  return
}

// CHECK-LABEL: @of_two_kinds: inconclusive: memref.atomic_rmw: {{.*}}different kinds of atomic update{{.*}}
func.func @of_two_kinds() {
  %false = arith.constant false
  call @add_and(%false) : (i1) -> ()
  return
}
