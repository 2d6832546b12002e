// wrong-result  affine-loop-fusion
// result 0 differs in 12 of 12 elements, first at [0, 0, 0, 0]: expected 14, got uninitialised
//
// Fusion must keep each dependence. A fused reduction gets a private buffer
// without its initial values.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --convert-linalg-to-affine-loops --affine-loop-fusion
// target: rewrite
// signature: wrong-result affine-loop-fusion

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-affine-loops --affine-loop-fusion \
// RUN:   --convert-elementwise-to-linalg --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x3x3x2x1xi32>, %arg1: tensor<2x3x3x1x1xi32>) -> tensor<3x2x1x2xi32> {
  %0 = tensor.empty() : tensor<1x1x2xi32>
  %1 = linalg.pooling_ndhwc_max {dilations = dense<1> : tensor<3xi64>, strides = dense<1> : tensor<3xi64>} ins(%arg0, %0 : tensor<2x3x3x2x1xi32>, tensor<1x1x2xi32>) outs(%arg1 : tensor<2x3x3x1x1xi32>) -> tensor<2x3x3x1x1xi32>
  %2 = tensor.empty() : tensor<3x2x1x2xi32>
  %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, 2, d0, 0, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1 : tensor<2x3x3x1x1xi32>) outs(%2 : tensor<3x2x1x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<3x2x1x2xi32>
  return %3 : tensor<3x2x1x2xi32>
}

func.func @main() -> tensor<3x2x1x2xi32> {
  %cst = arith.constant dense<[[[[[1], [2]], [[3], [4]], [[5], [6]]], [[[7], [8]], [[9], [10]], [[11], [12]]], [[[13], [14]], [[15], [16]], [[17], [18]]]], [[[[19], [20]], [[21], [22]], [[23], [24]]], [[[25], [26]], [[27], [28]], [[29], [30]]], [[[31], [32]], [[33], [34]], [[35], [36]]]]]> : tensor<2x3x3x2x1xi32>
  %cst_0 = arith.constant dense<[[[[[1]], [[2]], [[3]]], [[[4]], [[5]], [[6]]], [[[7]], [[8]], [[9]]]], [[[[10]], [[11]], [[12]]], [[[13]], [[14]], [[15]]], [[[16]], [[17]], [[18]]]]]> : tensor<2x3x3x1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x3x3x2x1xi32>, tensor<2x3x3x1x1xi32>) -> tensor<3x2x1x2xi32>
  return %0 : tensor<3x2x1x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<3x2x1x2xi32>)
  call @check0(%results#0) : (tensor<3x2x1x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<3x2x1x2xi32>) {
  %wants = arith.constant dense<[[[[14, 14]], [[32, 32]]], [[[16, 16]], [[34, 34]]], [[[18, 18]], [[36, 36]]]]> : tensor<3x2x1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 3 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<3x2x1x2xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<3x2x1x2xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
