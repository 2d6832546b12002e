// wrong-result  linalg-fold-unit-extent-dims / DropUnitDims on linalg.generic
// introduces undefined behaviour: linalg.generic: the operands disagree on the size of a loop: 2 and 1
//
// All operand dimensions that one loop indexes alone must have the same size. A
// subscript `i + k` with `k` of size 1 becomes a plain `i`, though that
// dimension is longer than loop `i`.
//
// passes: --linalg-fold-unit-extent-dims
// target: rewrite
// signature: wrong-result DropUnitDims on linalg.*
// symptom: timeout linalg_fold_unit_extent_dims_via_reshapes
// features: elementwise

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --linalg-fold-unit-extent-dims \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2x?x2xi32>) -> tensor<2x?x1xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<2x?x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1 + d2, d1, d0)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x?x2xi32>) outs(%0 : tensor<2x?x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x?x1xi32>
  return %1 : tensor<2x?x1xi32>
}

func.func @main() -> tensor<2x?x1xi32> {
  %cst = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi32>
  %cast = tensor.cast %cst : tensor<2x1x2xi32> to tensor<2x?x2xi32>
  %0 = call @kernel(%cast) : (tensor<2x?x2xi32>) -> tensor<2x?x1xi32>
  return %0 : tensor<2x?x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x?x1xi32>)
  call @check0(%results#0) : (tensor<2x?x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x?x1xi32>) {
  %wants = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %d1 = arith.constant 1 : index
  %dim1 = tensor.dim %result, %d1 : tensor<2x?x1xi32>
  %differs1 = arith.cmpi ne, %dim1, %size1 : index
  scf.if %differs1 {
    vector.print str "mismatch in dimension 1 of result 0: "
    vector.print %dim1 : index
  }
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x?x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x1xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
