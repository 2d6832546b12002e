// crash  llvm-codegen
// died of signal 6 (Aborted): LLVM ERROR: Do not know how to soft promote this operator's operand!
//
// LLVM's x86 back end gives up on the sign bit of a bf16. A back end must
// compile any valid IR of its legal types.
//
// target: cpu
// signature: crash llvm-codegen on Do not know how to soft promote this operator's operand

// REQUIRES: x86_64
// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x2x2xbf16>, %arg1: tensor<2x2x2x1xbf16>, %arg2: tensor<2x2x2x1xbf16>) -> tensor<2x2x2x1xbf16> {
  %cst = arith.constant -1.000000e+00 : bf16
  %c15_i16 = arith.constant 15 : i16
  %0:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>, affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0, %cst : tensor<2x2x2xbf16>, bf16) outs(%arg1, %arg2 : tensor<2x2x2x1xbf16>, tensor<2x2x2x1xbf16>) {
  ^bb0(%in: bf16, %in_0: bf16, %out: bf16, %out_1: bf16):
    %1 = arith.bitcast %in : bf16 to i16
    %2 = arith.shrsi %1, %c15_i16 : i16
    %3 = arith.sitofp %2 : i16 to bf16
    linalg.yield %3, %in_0 : bf16, bf16
  } -> (tensor<2x2x2x1xbf16>, tensor<2x2x2x1xbf16>)
  return %0#1 : tensor<2x2x2x1xbf16>
}

func.func @main() -> tensor<2x2x2x1xbf16> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]], [[5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00]]]> : tensor<2x2x2xbf16>
  %cst_0 = arith.constant dense<[[[[1.000000e+00], [2.000000e+00]], [[3.000000e+00], [4.000000e+00]]], [[[5.000000e+00], [6.000000e+00]], [[7.000000e+00], [8.000000e+00]]]]> : tensor<2x2x2x1xbf16>
  %cst_1 = arith.constant dense<[[[[1.000000e+00], [2.000000e+00]], [[3.000000e+00], [4.000000e+00]]], [[[5.000000e+00], [6.000000e+00]], [[7.000000e+00], [8.000000e+00]]]]> : tensor<2x2x2x1xbf16>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<2x2x2xbf16>, tensor<2x2x2x1xbf16>, tensor<2x2x2x1xbf16>) -> tensor<2x2x2x1xbf16>
  return %0 : tensor<2x2x2x1xbf16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2x2x1xbf16>)
  call @check0(%results#0) : (tensor<2x2x2x1xbf16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2x2x1xbf16>) {
  %wants = arith.constant dense<-1.000000e+00> : tensor<2x2x2x1xbf16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<2x2x2x1xbf16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<2x2x2x1xbf16>
          %got_bits = arith.bitcast %got : bf16 to i16
          %want_bits = arith.bitcast %want : bf16 to i16
          %same = arith.cmpi eq, %got_bits, %want_bits : i16
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : bf16
          }
        }
      }
    }
  }
  return
}
