// wrong-result  one-shot-bufferize
// global @state1 differs in 1 of 1 elements, first at [0]: expected 1, got uninitialised
//
// ml_program.global_store must leave the value in the global. Bufferization
// allocates a new buffer for the operand, does not copy into it, and stores that.
//
// passes: --one-shot-bufferize
// target: rewrite
// signature: wrong-result one-shot-bufferize
// symptom: wrong-result sparsification-and-bufferization
// features: ml_program.global ml_program.global_load ml_program.global_store scf.while

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --one-shot-bufferize --convert-elementwise-to-linalg \
// RUN:   --inline=default-pipeline= \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map copy-before-write' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

ml_program.global private mutable @state1(dense<1> : tensor<1xi32>) : tensor<1xi32>

func.func @kernel(%arg0: tensor<1xi32>) {
  ml_program.global_store @state1 = %arg0 : tensor<1xi32>
  return
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  call @kernel(%cst) : (tensor<1xi32>) -> ()
  %state1 = ml_program.global_load @state1 : tensor<1xi32>
  return %state1 : tensor<1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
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
