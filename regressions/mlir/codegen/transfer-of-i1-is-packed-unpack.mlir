// wrong-result  convert-vector-to-llvm to compiled-code
// result 0 differs in 1 of 2 elements, first at [1]: expected 0, got 1
//
// The transfers of a vectorized unpack of i1 become accesses to LLVM vectors,
// whose bits are packed, while the memory has a byte for each element. Lane i
// is defined to be element i.
//
// passes: --transform-interpreter=entry-point=vectorize_unpack
// target: cpu
// signature: wrong-result convert-vector-to-llvm to compiled-code
// features: linalg.unpack tensor.from_elements vector.extract vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=vectorize_unpack \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2xi1>) -> tensor<?xi1> {
  %cst = arith.constant dense<true> : tensor<2xi1>
  %cast = tensor.cast %cst : tensor<2xi1> to tensor<?xi1>
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0] inner_tiles = [2] into %cast : tensor<1x2xi1> -> tensor<?xi1>
  return %unpack : tensor<?xi1>
}

func.func @main() -> tensor<?xi1> {
  %cst = arith.constant dense<[[true, false]]> : tensor<1x2xi1>
  %0 = call @kernel(%cst) : (tensor<1x2xi1>) -> tensor<?xi1>
  return %0 : tensor<?xi1>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_unpack(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.unpack", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [1, 2] : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?xi1>)
  call @check0(%results#0) : (tensor<?xi1>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?xi1>) {
  %wants = arith.constant dense<[true, false]> : tensor<2xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?xi1>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<?xi1>
    %want = tensor.extract %wants[%i0] : tensor<2xi1>
    %same = arith.cmpi eq, %got, %want : i1
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i1
    }
  }
  return
}
