// wrong-result  convert-vector-to-llvm to compiled-code on arith.truncf : bf16
// result 0 differs in 1 of 1 elements, first at [0]: expected 48, got 49
//
// `arith.truncf` must round in the mode that it names. Its lowering assumes
// that mode and never sets it, so 48.207 rounds up to 48.25.
//
// target: cpu
// signature: wrong-result compiled-code on arith.truncf : bf16

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>, %arg3: vector<1x1xf32>) -> tensor<1xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg3, %arg0[%c0, %c0] : vector<1x1xf32>, tensor<1x1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0 * 2 + d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg1, %0 : tensor<1xf32>, tensor<1x1xf32>) outs(%arg2 : tensor<1xf32>) {
  ^bb0(%in: f32, %in_0: f32, %out: f32):
    %2 = arith.truncf %in toward_zero : f32 to bf16
    %3 = arith.truncf %in_0 : f32 to bf16
    %4 = arith.addf %2, %3 : bf16
    %5 = arith.fptosi %4 : bf16 to i32
    %6 = arith.sitofp %5 : i32 to f32
    linalg.yield %6 : f32
  } -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xf32>
  %cst_0 = arith.constant dense<48.2072296> : tensor<1xf32>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1xf32>
  %cst_2 = arith.constant dense<0.757817685> : vector<1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<1x1xf32>, tensor<1xf32>, tensor<1xf32>, vector<1x1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xf32>)
  call @check0(%results#0) : (tensor<1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xf32>) {
  %wants = arith.constant dense<4.800000e+01> : tensor<1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xf32>
    %want = tensor.extract %wants[%i0] : tensor<1xf32>
    %got_bits = arith.bitcast %got : f32 to i32
    %want_bits = arith.bitcast %want : f32 to i32
    %same = arith.cmpi eq, %got_bits, %want_bits : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : f32
    }
  }
  return
}
