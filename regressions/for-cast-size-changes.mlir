// wrong-result  canonicalize / ForOpTensorCastFolder on scf.for
// introduces undefined behaviour: tensor.cast: a tensor<2xi32> has the sizes [1]
//
// What an scf.for carries may change its dynamic sizes from trip to trip, but
// the pattern gives it the static type of its initial value. A
// canonicalization must keep the meaning of a program.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result ForOpTensorCastFolder on scf.for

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

func.func @kernel(%arg0: tensor<2xi32>, %arg1: index, %arg2: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cast = tensor.cast %arg0 : tensor<2xi32> to tensor<?xi32>
  %0 = scf.for %arg3 = %c0 to %arg1 step %c1 iter_args(%arg4 = %cast) -> (tensor<?xi32>) {
    scf.yield %arg2 : tensor<?xi32>
  }
  return %0 : tensor<?xi32>
}

func.func @main() -> tensor<?xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %cast = tensor.cast %cst_0 : tensor<1xi32> to tensor<?xi32>
  %0 = call @kernel(%cst, %c1, %cast) : (tensor<2xi32>, index, tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?xi32>)
  call @check0(%results#0) : (tensor<?xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<?xi32>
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
