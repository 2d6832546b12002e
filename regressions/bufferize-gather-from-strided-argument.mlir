// wrong-result  one-shot-bufferize on vector.gather
// introduces undefined behaviour: vector.gather: depends on a value that is uninitialised
//
// The offsets of a gather count the elements of its tensor. On an argument with
// strides, they are lowered to count elements of memory. Bufferization must
// keep the values of tensors.
//
// passes: --transform-interpreter=entry-point=vectorize_extract --one-shot-bufferize=bufferize-function-boundaries
// target: rewrite
// signature: wrong-result one-shot-bufferize on vector.gather

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=vectorize_extract \
// RUN:   --symbol-dce --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1x1x1xi1>, %arg1: tensor<2xi32>) -> tensor<1x1x1xi1> {
  %0 = tensor.empty() : tensor<1x1x1xi1>
  %c0 = arith.constant 0 : index
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%0 : tensor<1x1x1xi1>) {
  ^bb0(%out: i1):
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %arg1[%c1] : tensor<2xi32>
    %2 = arith.index_cast %extracted : i32 to index
    %3 = arith.minsi %2, %c0 : index
    %extracted_0 = tensor.extract %arg0[%c0, %3, %c0, %c0, %c0] : tensor<1x1x1x1x1xi1>
    linalg.yield %extracted_0 : i1
  } -> tensor<1x1x1xi1>
  return %1 : tensor<1x1x1xi1>
}

func.func @main() -> tensor<1x1x1xi1> {
  %cst = arith.constant dense<true> : tensor<1x1x1x1x1xi1>
  %cst_0 = arith.constant dense<[1, 5]> : tensor<2xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x1x1x1xi1>, tensor<2xi32>) -> tensor<1x1x1xi1>
  return %0 : tensor<1x1x1xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_extract(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1xi1>)
  call @check0(%results#0) : (tensor<1x1x1xi1>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xi1>) {
  %wants = arith.constant dense<true> : tensor<1x1x1xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xi1>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xi1>
        %same = arith.cmpi eq, %got, %want : i1
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i1
        }
      }
    }
  }
  return
}
