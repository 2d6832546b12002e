// wrong-result  transform-interpreter / fuse_into_containing_op
// result 0 differs in 1 of 5 elements, first at [4]: expected 5, got 2
//
// A fused producer must give the elements of the slice that it replaces. Its
// tile is made from the offsets and sizes of that slice alone, so a stride of 4
// becomes 1.
//
// passes: --transform-interpreter=entry-point=fuse_into_containing_op
// target: rewrite
// signature: wrong-result fuse_into_containing_op

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=fuse_into_containing_op \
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

func.func @kernel(%arg0: tensor<5xindex>, %arg1: tensor<5xindex>) -> tensor<5xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<5xindex>) outs(%arg1 : tensor<5xindex>) {
  ^bb0(%in: index, %out: index):
    linalg.yield %in : index
  } -> tensor<5xindex>
  %1 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg1) -> (tensor<5xindex>) {
    %extracted_slice = tensor.extract_slice %0[0] [2] [4] : tensor<5xindex> to tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg3[0] [2] [4] : tensor<2xindex> into tensor<5xindex>
    }
  }
  return %1 : tensor<5xindex>
}

func.func @main() -> tensor<5xindex> {
  %cst = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xindex>
  %cst_0 = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xindex>
  %0 = call @kernel(%cst, %cst_0) : (tensor<5xindex>, tensor<5xindex>) -> tensor<5xindex>
  return %0 : tensor<5xindex>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @fuse_into_containing_op(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %every_loop = transform.structured.match ops{["scf.forall", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %loop, %after_loop = transform.split_handle %every_loop {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse_into_containing_op %op into %loop : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<5xindex>)
  call @check0(%results#0) : (tensor<5xindex>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<5xindex>) {
  %wants = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 5 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<5xindex>
    %want = tensor.extract %wants[%i0] : tensor<5xindex>
    %same = arith.cmpi eq, %got, %want : index
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : index
    }
  }
  return
}
