// wrong-result  convert-math-to-llvm to compiled-code on math.fma : bf16
// result 0 differs in 2 of 16 elements, first at [1, 0, 3]: expected 9.625, got 9.6875
//
// `math.fma` has the semantics of `llvm.fma`, which rounds once. LLVM does a bf16
// fma in f32 and then rounds that, so a tiny addend no longer breaks a tie.
//
// passes: --canonicalize
// tuning: --llvm-codegen=fast-isel --convert-vector-to-scf='full-unroll target-rank=0'
// target: cpu
// signature: wrong-result compiled-code on math.fma : bf16

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 --fast-isel --optimize-regalloc=false \
// RUN:   --opt-bisect-limit=0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x2x4xbf16>, %arg1: tensor<2x2x4xbf16>) -> tensor<2x2x4xbf16> {
  %cst = arith.constant 6.000000e+00 : bf16
  %cst_0 = arith.constant -9.183550e-41 : bf16
  %cst_1 = arith.constant 4.750000e+00 : bf16
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x2x4xbf16>) outs(%arg1 : tensor<2x2x4xbf16>) {
  ^bb0(%in: bf16, %out: bf16):
    %1 = arith.maximumf %in, %cst : bf16
    %cst_2 = arith.constant 5.000000e+00 : bf16
    %2 = arith.maximumf %1, %cst_2 fastmath<nnan,ninf> : bf16
    %3 = math.absf %2 : bf16
    %4 = math.fma %3, %out, %cst_0 : bf16
    %5 = math.cosh %4 : bf16
    %6 = arith.addf %5, %cst_1 : bf16
    linalg.yield %6 : bf16
  } -> tensor<2x2x4xbf16>
  return %0 : tensor<2x2x4xbf16>
}

func.func @main() -> tensor<2x2x4xbf16> {
  %cst = arith.constant dense<[[[2.515630e+00, -5.000000e-01, -3.062500e+01, -2.812500e+00], [2.609380e+00, 2.695310e-01, 1.700000e+01, 2.136230e-02]], [[1.900000e+01, -3.344730e-02, -6.132810e-01, -7.437500e+00], [-1.542970e-01, 8.250000e+00, -3.389530e+38, 3.875000e+01]]]> : tensor<2x2x4xbf16>
  %cst_0 = arith.constant dense<[[[-2.560000e+02, -2.137500e+01, -3.087500e+01, -2.750000e+00], [2.580000e+02, -1.568750e+01, 9.218750e-01, 9.187500e+00]], [[-4.589840e-01, 2.937500e+00, -3.183590e-01, 3.789060e-01], [2.265630e+00, -8.056640e-02, 0.000000e+00, 2.262500e+01]]]> : tensor<2x2x4xbf16>
  %0 = call @kernel(%cst, %cst_0) : (tensor<2x2x4xbf16>, tensor<2x2x4xbf16>) -> tensor<2x2x4xbf16>
  return %0 : tensor<2x2x4xbf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2x4xbf16>)
  call @check0(%results#0) : (tensor<2x2x4xbf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2x4xbf16>) {
  %wants = arith.constant dense<[[[0x7F80, 0x7F80, 0x7F80, 7.307260e+06], [0x7F80, 0x7F80, 3.244030e+06, 3.825120e+23]], [[3.152000e+03, 2.254440e+07, 8.187500e+00, 9.625000e+00], [3.870720e+05, 5.968750e+00, 5.750000e+00, 0x7F80]]]> : tensor<2x2x4xbf16>
  %limits = arith.constant dense<[[[0x7F80, 0x7F80, 0x7F80, 7.340030e+06], [0x7F80, 0x7F80, 3.260420e+06, 3.848730e+23]], [[3.168000e+03, 2.267550e+07, 8.250000e+00, 9.625000e+00], [3.891200e+05, 6.000000e+00, 5.750000e+00, 0x7F80]]]> : tensor<2x2x4xbf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 4 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x2x4xbf16>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x2x4xbf16>
        %got_bits = arith.bitcast %got : bf16 to i16
        %want_bits = arith.bitcast %want : bf16 to i16
        %same = arith.cmpi eq, %got_bits, %want_bits : i16
        %limit = tensor.extract %limits[%i0, %i1, %i2] : tensor<2x2x4xbf16>
        %limit_bits = arith.bitcast %limit : bf16 to i16
        %is_range = arith.cmpi ne, %want_bits, %limit_bits : i16
        %above = arith.cmpf oge, %got, %want : bf16
        %below = arith.cmpf ole, %got, %limit : bf16
        %between = arith.andi %above, %below : i1
        %in_range = arith.andi %is_range, %between : i1
        %or_in_range = arith.ori %same, %in_range : i1
        scf.if %or_in_range {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : bf16
        }
      }
    }
  }
  return
}
