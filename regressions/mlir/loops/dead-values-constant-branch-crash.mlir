// crash  remove-dead-values
// died of signal 11 (Segmentation fault)
//
// The pass crashes on a block that has an argument, and a predecessor that
// cannot be reached. A pass must not crash on valid IR.
//
// passes: --remove-dead-values
// target: rewrite
// signature: crash remove-dead-values
// symptom: crash SimplifyTrivialLoops on scf.for
// features: scf.forall tensor.insert tensor.parallel_insert_slice

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel(%arg0: index) {
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc(%c1, %arg0) : memref<?x?xi32>
  %true = arith.constant true
  %0 = scf.execute_region -> memref<?x?xi32> {
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    cf.br ^bb3(%alloc : memref<?x?xi32>)
  ^bb2:  // pred: ^bb0
    %alloc_0 = memref.alloc(%arg0, %arg0) : memref<?x?xi32>
    cf.br ^bb3(%alloc_0 : memref<?x?xi32>)
  ^bb3(%1: memref<?x?xi32>):  // 2 preds: ^bb1, ^bb2
    scf.yield %1 : memref<?x?xi32>
  }
  %c1_i32 = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  memref.store %c1_i32, %0[%c0, %c0] : memref<?x?xi32>
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  call @kernel(%c1) : (index) -> ()
  return
}
