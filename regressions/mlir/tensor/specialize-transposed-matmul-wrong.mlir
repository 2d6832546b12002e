// wrong-result  linalg-specialize-generic-ops / LinalgSpecializationPattern on linalg.generic
// introduces undefined behaviour: linalg.matmul: the operands disagree on the size of a loop: 1 and 2
//
// A contraction that reads an operand transposed becomes a named matmul with
// the default indexing maps. Specializing must keep the op's meaning.
//
// passes: --linalg-specialize-generic-ops
// target: rewrite
// signature: wrong-result LinalgSpecializationPattern on linalg.*
// symptom: wrong-result specialize_op
// symptom: wrong-result specialize_op on linalg.*
// features: input0-reduced-earlier input0-reduced-last input1-reduced-earlier input1-reduced-last reduction

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --linalg-specialize-generic-ops \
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

func.func @kernel(%arg0: tensor<1x1xbf16>, %arg1: tensor<?x1xbf16>, %arg2: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x1xbf16>, tensor<?x1xbf16>) outs(%arg2 : tensor<1x?xf32>) {
  ^bb0(%in: bf16, %in_0: bf16, %out: f32):
    %1 = arith.extf %in : bf16 to f32
    %2 = arith.extf %in_0 : bf16 to f32
    %3 = arith.mulf %1, %2 : f32
    %4 = arith.addf %out, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

func.func @main() -> tensor<1x?xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1xbf16>
  %cst_0 = arith.constant dense<[[1.000000e+00], [2.000000e+00]]> : tensor<2x1xbf16>
  %cast = tensor.cast %cst_0 : tensor<2x1xbf16> to tensor<?x1xbf16>
  %cst_1 = arith.constant dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf32>
  %cast_2 = tensor.cast %cst_1 : tensor<1x2xf32> to tensor<1x?xf32>
  %0 = call @kernel(%cst, %cast, %cast_2) : (tensor<1x1xbf16>, tensor<?x1xbf16>, tensor<1x?xf32>) -> tensor<1x?xf32>
  return %0 : tensor<1x?xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x?xf32>)
  call @check0(%results#0) : (tensor<1x?xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x?xf32>) {
  %wants = arith.constant dense<[[2.000000e+00, 4.000000e+00]]> : tensor<1x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<1x?xf32>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    vector.print str "mismatch in dimension 1 of result 0: "
    vector.print %dim1 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x?xf32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xf32>
      %got_bits = arith.bitcast %got : f32 to i32
      %want_bits = arith.bitcast %want : f32 to i32
      %same = arith.cmpi eq, %got_bits, %want_bits : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f32
      }
    }
  }
  return
}
