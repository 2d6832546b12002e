// wrong-result  transform-interpreter / eliminate_empty_tensors on tosa.negate
// introduces undefined behaviour: tosa.negate: depends on a value that is uninitialised
//
// The second transpose is made to read the tensor.empty that the first wrote
// into, as if it were a copy. A rewrite must keep the values of a program.
//
// passes: --transform-interpreter=entry-point=eliminate_empty_tensors
// target: rewrite
// signature: wrong-result eliminate_empty_tensors on tosa.negate
// features: elementwise
// symptom: wrong-result eliminate_empty_tensors
// symptom: wrong-result eliminate_empty_tensors on arith.floordivsi

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --pass-pipeline='builtin.module(transform-interpreter{entry-point=eliminate_empty_tensors},symbol-dce,func.func(tosa-to-linalg-named),func.func(tosa-to-linalg),tosa-to-arith{include-apply-rescale},tosa-to-tensor,cse,convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,finalize-memref-to-llvm,convert-index-to-llvm,convert-arith-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts)' \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = tensor.empty() : tensor<1xi32>
  %transposed = linalg.transpose ins(%arg0 : tensor<1xi32>) outs(%0 : tensor<1xi32>) permutation = [0] 
  %transposed_0 = linalg.transpose ins(%transposed : tensor<1xi32>) outs(%arg0 : tensor<1xi32>) permutation = [0] 
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = tosa.negate %transposed_0, %1, %1 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %2 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst) : (tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @eliminate_empty_tensors(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.eliminate_empty_tensors %op : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<-1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
