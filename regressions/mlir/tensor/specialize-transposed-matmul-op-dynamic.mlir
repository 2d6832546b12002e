// wrong-result  transform-interpreter / specialize_op on linalg.batch_matmul
// introduces undefined behaviour: linalg.batch_matmul: the operands disagree on the size of a loop: 1 and 2
//
// A contraction that reads an operand transposed becomes a named matmul with
// the default indexing maps. `specialize` is to give "the equivalent named
// form".
//
// passes: --transform-interpreter=entry-point=specialize_op
// target: rewrite
// signature: wrong-result specialize_op on linalg.*

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=specialize_op \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x1x1xf16>, %arg1: tensor<1x?x1xf16>, %arg2: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<1x1x1xf16>, tensor<1x?x1xf16>) outs(%arg2 : tensor<1x1x?xf32>) {
  ^bb0(%in: f16, %in_0: f16, %out: f32):
    %1 = arith.extf %in : f16 to f32
    %2 = arith.extf %in_0 : f16 to f32
    %3 = arith.mulf %1, %2 : f32
    %4 = arith.addf %out, %3 : f32
    linalg.yield %4 : f32
  } -> tensor<1x1x?xf32>
  return %0 : tensor<1x1x?xf32>
}

func.func @main() -> tensor<1x1x?xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf16>
  %cst_0 = arith.constant dense<[[[1.000000e+00], [2.000000e+00]]]> : tensor<1x2x1xf16>
  %cast = tensor.cast %cst_0 : tensor<1x2x1xf16> to tensor<1x?x1xf16>
  %cst_1 = arith.constant dense<[[[1.000000e+00, 2.000000e+00]]]> : tensor<1x1x2xf32>
  %cast_2 = tensor.cast %cst_1 : tensor<1x1x2xf32> to tensor<1x1x?xf32>
  %0 = call @kernel(%cst, %cast, %cast_2) : (tensor<1x1x1xf16>, tensor<1x?x1xf16>, tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %0 : tensor<1x1x?xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @specialize_op(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      %new:1 = transform.structured.specialize %op : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x?xf32>)
  call @check0(%results#0) : (tensor<1x1x?xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x?xf32>) {
  %wants = arith.constant dense<[[[2.000000e+00, 4.000000e+00]]]> : tensor<1x1x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<1x1x?xf32>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    vector.print str "mismatch in dimension 2 of result 0: "
    vector.print %dim2 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x?xf32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x2xf32>
        %got_bits = arith.bitcast %got : f32 to i32
        %want_bits = arith.bitcast %want : f32 to i32
        %same = arith.cmpi eq, %got_bits, %want_bits : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : f32
        }
      }
    }
  }
  return
}
