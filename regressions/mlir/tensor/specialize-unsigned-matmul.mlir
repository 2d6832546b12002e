// wrong-result  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected inf, got 0
//
// A contraction that converts an operand as unsigned becomes a plain matmul,
// which converts it as signed.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: wrong-result LinalgSpecializationPattern on linalg.*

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

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xf16> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf16>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg1, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%cst : tensor<1x1xf16>) {
  ^bb0(%in: i32, %in_0: i32, %out: f16):
    %1 = arith.uitofp %in : i32 to f16
    %2 = arith.sitofp %in_0 : i32 to f16
    %3 = arith.mulf %1, %2 : f16
    %4 = arith.addf %out, %3 : f16
    linalg.yield %4 : f16
  } -> tensor<1x1xf16>
  return %0 : tensor<1x1xf16>
}

func.func @main() -> tensor<1x1xf16> {
  %cst = arith.constant dense<1> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<-1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1xf16>
  return %0 : tensor<1x1xf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xf16>)
  call @check0(%results#0) : (tensor<1x1xf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xf16>) {
  %wants = arith.constant dense<0x7C00> : tensor<1x1xf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xf16>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xf16>
      %got_bits = arith.bitcast %got : f16 to i16
      %want_bits = arith.bitcast %want : f16 to i16
      %same = arith.cmpi eq, %got_bits, %want_bits : i16
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f16
      }
    }
  }
  return
}
