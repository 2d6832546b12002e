// wrong-result  canonicalize / fold on linalg.pack
// result 0 differs in 1 of 2 elements, first at [0, 1]: expected 48, got 1
//
// A pack of a splat folds to a splat when its padding value is not a constant.
// linalg.pack is defined to fill the rest of a tile with that value.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on linalg.pack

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

func.func @kernel(%arg0: i32) -> tensor<1x2xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = tensor.empty() : tensor<1x2xi32>
  %pack = linalg.pack %cst padding_value(%arg0 : i32) inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<1xi32> -> tensor<1x2xi32>
  return %pack : tensor<1x2xi32>
}

func.func @main() -> tensor<1x2xi32> {
  %c48_i32 = arith.constant 48 : i32
  %0 = call @kernel(%c48_i32) : (i32) -> tensor<1x2xi32>
  return %0 : tensor<1x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2xi32>)
  call @check0(%results#0) : (tensor<1x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xi32>) {
  %wants = arith.constant dense<[[1, 48]]> : tensor<1x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi32>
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
