// wrong-result  linalg-fuse-elementwise-ops / RemoveOutsDependency on linalg.generic
// result 0 differs in 2 of 2 elements, first at [0]: expected 1, got uninitialised
//
// An init that the body does not read is replaced by tensor.empty, though a
// reduction loop of size 0 writes nothing. The result is then the init.
//
// passes: --linalg-fuse-elementwise-ops
// target: rewrite
// signature: wrong-result RemoveOutsDependency on linalg.*

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --linalg-fuse-elementwise-ops \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2x2x0xi32>) -> tensor<2xi32> {
  %0:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1)>, affine_map<(d0, d1, d2) -> (d1)>], iterator_types = ["reduction", "parallel", "reduction"]} ins(%arg2 : tensor<2x2x0xi32>) outs(%arg1, %arg0 : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32, %out_0: i32):
    %c0_i32 = arith.constant 0 : i32
    linalg.yield %out, %c0_i32 : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %0#1 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %cst_1 = arith.constant dense<> : tensor<2x2x0xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<2xi32>, tensor<2xi32>, tensor<2x2x0xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
