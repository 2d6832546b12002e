// wrong-result  math-expand-ops / unnamed pattern on math.fpowi
// result 0 differs in 1 of 2 elements, first at [0]: expected inf, got -inf
//
// The expansion of a negative math.fpowi tests for -0 with a float compare,
// which +0 passes too. So every power of zero is -inf.
//
// passes: --math-expand-ops
// target: rewrite
// signature: wrong-result unnamed pattern on math.fpowi in math-expand-ops

// XFAIL: *
// RUN: mlir-opt %s --math-expand-ops --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x2x1xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %c-3_i32 = arith.constant -3 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2, d1)>, affine_map<(d0, d1, d2) -> (d2)>], iterator_types = ["reduction", "reduction", "parallel"]} ins(%arg0 : tensor<2x2x1xf32>) outs(%arg1 : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = math.fpowi %in, %c-3_i32 : f32, i32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @main() -> tensor<2xf32> {
  %cst = arith.constant dense<[[[1.000000e+00], [2.000000e+00]], [[0.000000e+00], [4.000000e+00]]]> : tensor<2x2x1xf32>
  %cst_0 = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x2x1xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xf32>)
  call @check0(%results#0) : (tensor<2xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xf32>) {
  %wants = arith.constant dense<[0x7F800000, 0.0156249879]> : tensor<2xf32>
  %limits = arith.constant dense<[0x7F800000, 0.015625013]> : tensor<2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xf32>
    %want = tensor.extract %wants[%i0] : tensor<2xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    %limit = tensor.extract %limits[%i0] : tensor<2xf32>
    %limit_bits = arith.bitcast %limit : f32 to i32
    %is_range = arith.cmpi ne, %want_bits, %limit_bits : i32
    %above = arith.cmpf oge, %got, %want : f32
    %below = arith.cmpf ole, %got, %limit : f32
    %between = arith.andi %above, %below : i1
    %in_range = arith.andi %is_range, %between : i1
    %or_in_range = arith.ori %same, %in_range : i1
    scf.if %or_in_range {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}
