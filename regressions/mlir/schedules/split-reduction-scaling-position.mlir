// wrong-result  transform-interpreter / split_reduction_by_scaling on linalg.generic
// introduces undefined behaviour: linalg.generic: the operands disagree on the size of a loop: 2 and 1
//
// The partial results get their new dimension at `insert_split_dimension`, and
// their indexing map gets it at the position of the reduction loop. With a
// dynamic size, the verifier does not see that they disagree.
//
// passes: --transform-interpreter=entry-point=split_reduction_by_scaling
// target: rewrite
// signature: wrong-result split_reduction_by_scaling on linalg.*
// features: input0-reduced-last

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=split_reduction_by_scaling \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2xf64>, %arg1: tensor<?x2xf64>) -> tensor<?x2xf64> {
  %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf64>
  %0 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg0, %cst : tensor<2xf64>, tensor<2x2xf64>) outs(%arg1 : tensor<?x2xf64>) -> tensor<?x2xf64>
  return %0 : tensor<?x2xf64>
}

func.func @main() -> tensor<?x2xf64> {
  %cst = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf64>
  %cst_0 = arith.constant dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf64>
  %cast = tensor.cast %cst_0 : tensor<1x2xf64> to tensor<?x2xf64>
  %0 = call @kernel(%cst, %cast) : (tensor<2xf64>, tensor<?x2xf64>) -> tensor<?x2xf64>
  return %0 : tensor<?x2xf64>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @split_reduction_by_scaling(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.matmul", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 1, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x2xf64>)
  call @check0(%results#0) : (tensor<?x2xf64>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x2xf64>) {
  %wants = arith.constant dense<[[8.000000e+00, 1.200000e+01]]> : tensor<1x2xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x2xf64>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<?x2xf64>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xf64>
      %got_bits = arith.bitcast %got : f64 to i64
      %want_bits = arith.bitcast %want : f64 to i64
      %same = arith.cmpi eq, %got_bits, %want_bits : i64
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f64
      }
    }
  }
  return
}
