// wrong-result  transform-interpreter / tile_reduction_using_forall
// result 0 differs in 1 of 1 elements, first at [0, 0, 0, 0]: expected 7, got 5
//
// `linalg.index` gives the position in the whole loop. In a tile of a partial
// reduction it lacks the tile's offset, so a gather reads the wrong elements.
//
// passes: --transform-interpreter=entry-point=tile_reduction_using_forall
// target: rewrite
// signature: wrong-result tile_reduction_using_forall
// features: linalg.index reduction tensor.extract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tile_reduction_using_forall \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x3xbf16>, %arg1: tensor<1x1x3xbf16>, %arg2: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %c0 = arith.constant 0 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x1x3xbf16>) outs(%arg2 : tensor<1x1x1x1xf32>) {
  ^bb0(%in: bf16, %out: f32):
    %1 = linalg.index 4 : index
    %extracted = tensor.extract %arg1[%c0, %c0, %1] : tensor<1x1x3xbf16>
    %2 = arith.extf %extracted : bf16 to f32
    %3 = arith.addf %out, %2 : f32
    linalg.yield %3 : f32
  } -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

func.func @main() -> tensor<1x1x1x1xf32> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00, 3.000000e+00]]]> : tensor<1x1x3xbf16>
  %cst_0 = arith.constant dense<[[[1.000000e+00, 2.000000e+00, 3.000000e+00]]]> : tensor<1x1x3xbf16>
  %cst_1 = arith.constant dense<1.000000e+00> : tensor<1x1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x1x3xbf16>, tensor<1x1x3xbf16>, tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_reduction_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.tile_reduction_using_forall %op by tile_sizes = [0, 0, 0, 0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1x1xf32>)
  call @check0(%results#0) : (tensor<1x1x1x1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x1xf32>) {
  %wants = arith.constant dense<7.000000e+00> : tensor<1x1x1x1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xf32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xf32>
          %got_bits = arith.bitcast %got : f32 to i32
          %want_bits = arith.bitcast %want : f32 to i32
          %same = arith.cmpi eq, %got_bits, %want_bits : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : f32
          }
        }
      }
    }
  }
  return
}
