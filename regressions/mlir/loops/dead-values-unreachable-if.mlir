// crash  remove-dead-values / ConditionPropagation on scf.if
// died of signal 11 (Segmentation fault)
//
// The condition of an scf.if that cannot be reached is erased, and the scf.if
// stays. The patterns that the pass then runs crash on its null operand. A pass
// must not crash on valid IR.
//
// passes: --remove-dead-values
// target: rewrite
// signature: crash ConditionPropagation on scf.if

// XFAIL: *
// RUN: mlir-opt %s --remove-dead-values

func.func @kernel() {
  %alloca = memref.alloca() : memref<1x1xi32>
  %c0 = arith.constant 0 : index
  %c-1 = arith.constant -1 : index
  %0 = arith.cmpi eq, %c-1, %c0 : index
  %c1_i32 = arith.constant 1 : i32
  scf.if %0 {
    %false = arith.constant false
    scf.if %false {
      scf.execute_region {
        cf.cond_br %false, ^bb1, ^bb2
      ^bb1:  // pred: ^bb0
        %c0_i32 = arith.constant 0 : i32
        memref.store %c0_i32, %alloca[%c0, %c0] : memref<1x1xi32>
        cf.br ^bb3
      ^bb2:  // pred: ^bb0
        cf.br ^bb3
      ^bb3:  // 2 preds: ^bb1, ^bb2
        scf.yield
      }
    }
  } else {
    memref.store %c1_i32, %alloca[%c0, %c0] : memref<1x1xi32>
  }
  return
}

func.func @main() {
  call @kernel() : () -> ()
  return
}
