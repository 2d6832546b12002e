// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @bounds_and_steps
// CHECK-NEXT: index: 97
// CHECK-NEXT: index: 3
func.func @bounds_and_steps() -> (index, index) {
  %m3 = arith.constant -3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c100 = arith.constant 100 : index
  // i is -3, -1 and 1; j is 0.
  %r:2 = scf.parallel (%i, %j) = (%m3, %c0) to (%c2, %c1) step (%c2, %c100)
      init (%c100, %c0) -> (index, index) {
    scf.reduce(%i, %c1 : index, index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %b, %a : index
      scf.reduce.return %c : index
    }
  }
  return %r#0, %r#1 : index, index
}

func.func private @sum(%x: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> f32 {
    %term = tensor.extract %x[%i] : tensor<?xf32>
    scf.reduce(%term : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  return %r : f32
}

// The last result would be 0 in the order written, and 1 in another order.
// CHECK-LABEL: @float_sums
// CHECK-NEXT: f32: 1
// CHECK-NEXT: f32: 3.5
// CHECK-NEXT: f32: [-{{[0-9.]+}}, {{[1-9][0-9.]*}}]
func.func @float_sums() -> (f32, f32, f32) {
  %one = arith.constant 1.0 : f32
  %c0 = arith.constant 0 : index
  %none = tensor.empty(%c0) : tensor<?xf32>
  %small = arith.constant dense<[2.0, 0.5]> : tensor<2xf32>
  %large = arith.constant dense<[1.0e8, -1.0e8]> : tensor<2xf32>
  %x = tensor.cast %small : tensor<2xf32> to tensor<?xf32>
  %y = tensor.cast %large : tensor<2xf32> to tensor<?xf32>
  %a = call @sum(%none, %one) : (tensor<?xf32>, f32) -> f32
  %b = call @sum(%x, %one) : (tensor<?xf32>, f32) -> f32
  %c = call @sum(%y, %one) : (tensor<?xf32>, f32) -> f32
  return %a, %b, %c : f32, f32, f32
}

// CHECK-LABEL: @not_associative: inconclusive: scf.parallel: {{.*}}order of the reduction
func.func @not_associative() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%c0) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %c = arith.subi %a, %b : index
      scf.reduce.return %c : index
    }
  }
  return %r : index
}

// Iteration i stores `value + i * slope` at `i * stride`, after it has loaded
// the element at `i * reach`.
func.func private @access(%slope: index, %stride: index, %reach: index) -> memref<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %out = memref.alloc() : memref<3xindex>
  linalg.fill ins(%c0 : index) outs(%out : memref<3xindex>)
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %own = memref.alloca() : memref<index>
    %from = arith.muli %i, %reach : index
    %to = arith.muli %i, %stride : index
    %at = arith.addi %from, %c1 : index
    %old = memref.load %out[%at] : memref<3xindex>
    %x = affine.apply affine_map<(i)[s] -> (7 + i * s)>(%i)[%slope]
    memref.store %x, %own[] : memref<index>
    memref.store %x, %out[%to] : memref<3xindex>
  }
  return %out : memref<3xindex>
}

// CHECK-LABEL: @same_store
// CHECK-NEXT: memref<3xindex>: 7 0 0
func.func @same_store() -> memref<3xindex> {
  %c0 = arith.constant 0 : index
  %r = call @access(%c0, %c0, %c0) : (index, index, index) -> memref<3xindex>
  return %r : memref<3xindex>
}

// CHECK-LABEL: @two_stores: undefined: memref.store: races with another thread or iteration
func.func @two_stores() -> memref<3xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = call @access(%c1, %c0, %c0) : (index, index, index) -> memref<3xindex>
  return %r : memref<3xindex>
}

// CHECK-LABEL: @store_after_load: undefined: memref.store: races with another thread or iteration
func.func @store_after_load() -> memref<3xindex> {
  %c1 = arith.constant 1 : index
  %r = call @access(%c1, %c1, %c1) : (index, index, index) -> memref<3xindex>
  return %r : memref<3xindex>
}

// CHECK-LABEL: @load_after_store: undefined: memref.load: races with another thread or iteration
func.func @load_after_store() -> memref<3xindex> {
  %m1 = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %r = call @access(%c2, %c2, %m1) : (index, index, index) -> memref<3xindex>
  return %r : memref<3xindex>
}

// The global is first used inside the loop. Two iterations store the same value
// to it, and the third only loads it.
// CHECK-LABEL: @load_of_others_stores: undefined: memref.load: races with another thread or iteration
memref.global "private" @global : memref<index> = dense<0>
func.func @load_of_others_stores() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    %x = memref.get_global @global : memref<index>
    %stores = arith.cmpi slt, %i, %c2 : index
    scf.if %stores {
      memref.store %c3, %x[] : memref<index>
    }
    %seen = memref.load %x[] : memref<index>
  }
  return
}

// An output that the body does not read is not loaded.
// CHECK-LABEL: @same_fill
// CHECK-NEXT: memref<1xi32>: 5
func.func @same_fill() -> memref<1xi32> {
  %five = arith.constant 5 : i32
  %m = memref.alloc() : memref<1xi32>
  scf.forall (%i) in (2) {
    linalg.generic {indexing_maps = [affine_map<(d) -> (d)>], iterator_types = ["parallel"]}
        outs(%m : memref<1xi32>) {
    ^bb0(%unused: i32):
      linalg.yield %five : i32
    }
  }
  return %m : memref<1xi32>
}
