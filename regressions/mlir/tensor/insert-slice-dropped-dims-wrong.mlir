// wrong-result  canonicalize / InsertSliceOpConstantArgumentFolder on tensor.insert_slice
// introduces undefined behaviour: tensor.cast: a tensor<?x1xi32> has the sizes [1, 2]
//
// Once a size has become constant, the type of a rank-reducing insert_slice is
// rebuilt without regard to which dimensions the op dropped. The source is cast
// to sizes that it does not have, which tensor.cast forbids.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result InsertSliceOpConstantArgumentFolder on tensor.insert_slice
// symptom: invalid-ir InsertSliceOpConstantArgumentFolder on tensor.insert_slice
// symptom: invalid-ir InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice
// symptom: crash InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice
// symptom: wrong-result InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2x1xi32>, %arg1: tensor<1x?xi32>) -> tensor<1x2x1xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %inserted_slice = tensor.insert_slice %arg1 into %arg0[%c0, 0, 0] [1, %c2, 1] [1, 1, 1] : tensor<1x?xi32> into tensor<1x2x1xi32>
  return %inserted_slice : tensor<1x2x1xi32>
}

func.func @main() -> tensor<1x2x1xi32> {
  %cst = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %cst_0 = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %cast = tensor.cast %cst_0 : tensor<1x2xi32> to tensor<1x?xi32>
  %0 = call @kernel(%cst, %cast) : (tensor<1x2x1xi32>, tensor<1x?xi32>) -> tensor<1x2x1xi32>
  return %0 : tensor<1x2x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x1xi32>)
  call @check0(%results#0) : (tensor<1x2x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x1xi32>) {
  %wants = arith.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x2x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x2x1xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
