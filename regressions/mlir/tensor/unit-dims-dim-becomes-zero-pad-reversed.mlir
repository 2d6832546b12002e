// wrong-result  transform-interpreter / pad_operands on tensor.extract_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [0, 0, 0] [1, -1, 1] [1, 1, 1] is out of the bounds [2, 1, 2]
//
// A padded op must give a result of the old size. A dynamic size of an output
// is computed by applying its indexing map to the sizes of the loops, which
// gives -1 where the map runs backwards.
//
// passes: --transform-interpreter=entry-point=pad_operands
// target: rewrite
// signature: wrong-result pad_operands on tensor.extract_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=pad_operands \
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

func.func @kernel(%arg0: tensor<1x1x1xf32>) -> tensor<1x?x1xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x?x1xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d1, d0)>, affine_map<(d0, d1, d2) -> (d1, -d2, d0)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1x1xf32>) outs(%0 : tensor<1x?x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<1x?x1xf32>
  return %1 : tensor<1x?x1xf32>
}

func.func @main() -> tensor<1x?x1xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst) : (tensor<1x1x1xf32>) -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.pad %op pad_to_multiple_of [2, 2] {padding_values = [0.000000e+00 : f32, 0.000000e+00 : f32], padding_dimensions = [0, 1], nofold_flags = [0, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x?x1xf32>)
  call @check0(%results#0) : (tensor<1x?x1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x?x1xf32>) {
  %wants = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<1x?x1xf32>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    vector.print str "mismatch in dimension 1 of result 0: "
    vector.print %dim1 : index
  }
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x?x1xf32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xf32>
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
