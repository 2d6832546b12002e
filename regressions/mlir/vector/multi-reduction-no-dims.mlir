// wrong-result  canonicalize / ElideUnitDimsInMultiDimReduction on vector.multi_reduction
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 1, got 2
//
// A multi_reduction over no dimension is folded to its source at rank 1, but
// combined with its accumulator at higher ranks. Both cannot be right; later
// versions give the source.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result ElideUnitDimsInMultiDimReduction on vector.multi_reduction

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<1x1xi32>, %arg1: vector<1x1xi32>) -> vector<1x1xi32> {
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [] : vector<1x1xi32> to vector<1x1xi32>
  return %0 : vector<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : vector<1x1xi32>
  %cst_0 = arith.constant dense<1> : vector<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (vector<1x1xi32>, vector<1x1xi32>) -> vector<1x1xi32>
  %1 = vector.extract %0[0, 0] : i32 from vector<1x1xi32>
  %from_elements = tensor.from_elements %1 : tensor<1x1xi32>
  return %from_elements : tensor<1x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xi32>)
  call @check0(%results#0) : (tensor<1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi32>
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
