// wrong-result  transform-interpreter / DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack
// introduces undefined behaviour: tensor.extract_slice: the slice [0, 0] [1, 2] [1, 1] is out of the bounds [1, 1]
//
// The pattern looks for the tiled dimensions of the source where they would be
// without `outer_dims_perm`, and slices out the wrong ones. The slice is then
// out of bounds, which the unpack was not.
//
// passes: --transform-interpreter=entry-point=linalg_decompose_pack_unpack
// target: rewrite
// signature: wrong-result DecomposeOuterUnitDimsUnPackOpPattern on linalg.unpack

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=linalg_decompose_pack_unpack \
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

func.func @kernel(%arg0: tensor<?x1x2xi16>, %arg1: tensor<2x?x1x1xi16>) -> tensor<?x1x2xi16> {
  %unpack = linalg.unpack %arg1 outer_dims_perm = [2, 0, 1] inner_dims_pos = [0] inner_tiles = [1] into %arg0 : tensor<2x?x1x1xi16> -> tensor<?x1x2xi16>
  return %unpack : tensor<?x1x2xi16>
}

func.func @main() -> tensor<?x1x2xi16> {
  %cst = arith.constant dense<[[[1, 2]]]> : tensor<1x1x2xi16>
  %cast = tensor.cast %cst : tensor<1x1x2xi16> to tensor<?x1x2xi16>
  %cst_0 = arith.constant dense<[[[[1]]], [[[2]]]]> : tensor<2x1x1x1xi16>
  %cast_1 = tensor.cast %cst_0 : tensor<2x1x1x1xi16> to tensor<2x?x1x1xi16>
  %0 = call @kernel(%cast, %cast_1) : (tensor<?x1x2xi16>, tensor<2x?x1x1xi16>) -> tensor<?x1x2xi16>
  return %0 : tensor<?x1x2xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @linalg_decompose_pack_unpack(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x1x2xi16>)
  call @check0(%results#0) : (tensor<?x1x2xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x1x2xi16>) {
  %wants = arith.constant dense<[[[1, 2]]]> : tensor<1x1x2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x1x2xi16>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<?x1x2xi16>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x2xi16>
        %same = arith.cmpi eq, %got, %want : i16
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i16
        }
      }
    }
  }
  return
}
