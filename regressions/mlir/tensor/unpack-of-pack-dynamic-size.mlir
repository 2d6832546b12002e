// wrong-result  canonicalize / unnamed pattern on linalg.unpack
// result 0 is 1x1x1x3xi32, expected 1x1x1x1xi32
//
// An unpack of a pack is folded to the pack's source because their types are
// equal, though their dynamic sizes differ. The result of linalg.unpack has the
// sizes of its destination.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result unnamed pattern on linalg.unpack in canonicalize

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: index, %arg1: tensor<1x1x1x?xi32>) -> tensor<1x1x1x?xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%c1) : tensor<1x1x1x?x3xi32>
  %pack = linalg.pack %arg1 inner_dims_pos = [3] inner_tiles = [3] into %0 : tensor<1x1x1x?xi32> -> tensor<1x1x1x?x3xi32>
  %1 = tensor.empty(%arg0) : tensor<1x1x1x?xi32>
  %unpack = linalg.unpack %pack inner_dims_pos = [3] inner_tiles = [3] into %1 : tensor<1x1x1x?x3xi32> -> tensor<1x1x1x?xi32>
  return %unpack : tensor<1x1x1x?xi32>
}

func.func @main() -> tensor<1x1x1x?xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[[[[1, 2, 3]]]]> : tensor<1x1x1x3xi32>
  %cast = tensor.cast %cst : tensor<1x1x1x3xi32> to tensor<1x1x1x?xi32>
  %0 = call @kernel(%c1, %cast) : (index, tensor<1x1x1x?xi32>) -> tensor<1x1x1x?xi32>
  return %0 : tensor<1x1x1x?xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1x?xi32>)
  call @check0(%results#0) : (tensor<1x1x1x?xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1x?xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  %d3 = arith.constant 3 : index
  %dim3 = tensor.dim %result, %d3 : tensor<1x1x1x?xi32>
  %differs3 = arith.cmpi ne, %dim3, %size3 : index
  scf.if %differs3 {
    vector.print str "mismatch in dimension 3 of result 0: "
    vector.print %dim3 : index
  }
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x1x?xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x1x1xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
