// wrong-result  transform-interpreter / lower_unpack on tensor.extract_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [0, 0, 0] [1, 4, 1] [1, 1, 1] is out of the bounds [1, 1, 4]
//
// An unpack whose outer sizes are all 1 is lowered to one slice, with the
// tile's size on the wrong dimension. The slice reads out of bounds, which the
// unpack did not.
//
// target: cpu
// signature: wrong-result lower_unpack on tensor.extract_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=lower_unpack \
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

func.func @kernel(%arg0: tensor<?x1xi32>, %arg1: tensor<1x1x4xi32>) -> tensor<?x1xi32> {
  %unpack = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<1x1x4xi32> -> tensor<?x1xi32>
  return %unpack : tensor<?x1xi32>
}

func.func @main() -> tensor<?x1xi32> {
  %cst = arith.constant dense<[[1], [2], [3], [4]]> : tensor<4x1xi32>
  %cast = tensor.cast %cst : tensor<4x1xi32> to tensor<?x1xi32>
  %cst_0 = arith.constant dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
  %0 = call @kernel(%cast, %cst_0) : (tensor<?x1xi32>, tensor<1x1x4xi32>) -> tensor<?x1xi32>
  return %0 : tensor<?x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x1xi32>)
  call @check0(%results#0) : (tensor<?x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x1xi32>) {
  %wants = arith.constant dense<[[1], [2], [3], [4]]> : tensor<4x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 4 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x1xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<?x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<4x1xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
