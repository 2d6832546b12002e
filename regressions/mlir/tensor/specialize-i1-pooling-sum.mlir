// wrong-result  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// result 0 differs in 1 of 1 elements, first at [0, 0, 0]: expected 0, got 1
//
// A window sum of i1 by arith.addi, which wraps, becomes a named pooling op,
// which sums i1 by arith.ori.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: wrong-result LinalgSpecializationPattern on linalg.*
// features: compound-map

// XFAIL: *
// RUN: mlir-opt %s --linalg-specialize-generic-ops \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1xi1>, %arg1: tensor<1x1x1xi1>) -> tensor<1x1x1xi1> {
  %0 = tensor.empty() : tensor<1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 + d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %0 : tensor<1x1x1xi1>, tensor<1xi32>) outs(%arg1 : tensor<1x1x1xi1>) {
  ^bb0(%in: i1, %in_0: i32, %out: i1):
    %2 = arith.addi %out, %in : i1
    linalg.yield %2 : i1
  } -> tensor<1x1x1xi1>
  return %1 : tensor<1x1x1xi1>
}

func.func @main() -> tensor<1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1xi1>
  %cst_0 = arith.constant dense<true> : tensor<1x1x1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1xi1>, tensor<1x1x1xi1>) -> tensor<1x1x1xi1>
  return %0 : tensor<1x1x1xi1>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1xi1>)
  call @check0(%results#0) : (tensor<1x1x1xi1>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xi1>) {
  %wants = arith.constant dense<false> : tensor<1x1x1xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xi1>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xi1>
        %same = arith.cmpi eq, %got, %want : i1
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i1
        }
      }
    }
  }
  return
}
