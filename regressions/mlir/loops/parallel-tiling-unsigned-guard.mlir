// wrong-result  scf-parallel-loop-tiling
// argument 1 differs in 1 of 1 elements, first at [0]: expected 2, got 1
//
// With no-min-max-bounds, the guard compares the counter with the upper bound
// as unsigned, though both are signed. So negative iterations are skipped; and
// below a negative bound, others are added. Reported as llvm-project#223233.
//
// passes: --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4 no-min-max-bounds=true'
// target: rewrite
// signature: wrong-result scf-parallel-loop-tiling
// features: affine.parallel affine.store bufferization.to_buffer elementwise memref.copy memref.store scf.forall scf.parallel

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --scf-parallel-loop-tiling='parallel-loop-tile-sizes=4 no-min-max-bounds=true' \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

memref.global "private" constant @input : memref<1xi32> = dense<1>

func.func @kernel(%arg0: tensor<1xi32>, %arg1: memref<1xi32>, %arg2: index, %arg3: i32) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %0 = scf.forall (%arg4) in (1) shared_outs(%arg5 = %arg0) -> (tensor<1xi32>) {
    scf.parallel (%arg6) = (%c-1) to (%c0) step (%c1) {
      memref.store %arg3, %arg1[%arg2] : memref<1xi32>
      scf.reduce 
    }
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<1xi32>
}

func.func @main() -> (tensor<1xi32>, memref<1xi32>) {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %alloc = memref.alloc() : memref<1xi32>
  %0 = memref.get_global @input : memref<1xi32>
  memref.copy %0, %alloc : memref<1xi32> to memref<1xi32>
  %c0 = arith.constant 0 : index
  %c2_i32 = arith.constant 2 : i32
  %1 = call @kernel(%cst, %alloc, %c0, %c2_i32) : (tensor<1xi32>, memref<1xi32>, index, i32) -> tensor<1xi32>
  return %1, %alloc : tensor<1xi32>, memref<1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1xi32>, memref<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  call @check1(%results#1) : (memref<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}

func.func @check1(%result: memref<1xi32>) {
  %wants = arith.constant dense<2> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 1 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
