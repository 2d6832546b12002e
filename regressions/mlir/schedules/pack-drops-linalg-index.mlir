// wrong-result  transform-interpreter / pack_indexed
// result 0 differs in 1 of 2 elements, first at [1]: expected 2, got 1
//
// `linalg.index` gives the position in the whole loop. Packing makes two loops
// of that one and copies the body as it is, so that the index counts tiles.
//
// passes: --transform-interpreter=entry-point=pack_indexed
// target: rewrite
// signature: wrong-result pack_indexed
// features: affine.delinearize_index bufferization.materialize_in_destination elementwise linalg.index memref.alloc memref.load memref.subview reduction

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=pack_indexed \
// RUN:   --transform-interpreter=entry-point=lower_pack \
// RUN:   --transform-interpreter=entry-point=lower_unpack --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x2xi32>, %arg1: tensor<index>) -> tensor<2xi32> {
  %0 = tensor.empty() : tensor<2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg1 : tensor<index>) outs(%0 : tensor<2xi32>) {
  ^bb0(%in: index, %out: i32):
    %2 = linalg.index 0 : index
    %extracted = tensor.extract %arg0[%in, %2] : tensor<1x2xi32>
    linalg.yield %extracted : i32
  } -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

func.func @main() -> tensor<2xi32> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %cst_0 = arith.constant dense<0> : tensor<index>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2xi32>, tensor<index>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pack_indexed(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.pack %op packed_sizes = [2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2xi32>)
  call @check0(%results#0) : (tensor<2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi32>) {
  %wants = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi32>
    %want = tensor.extract %wants[%i0] : tensor<2xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
