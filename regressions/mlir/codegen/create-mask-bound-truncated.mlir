// wrong-result  convert-vector-to-llvm to compiled-code
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 0
//
// vector.create_mask treats a bound above the size of its dimension as that size.
// The lowering first cuts the bound to 32 bits.
//
// target: cpu
// signature: wrong-result convert-vector-to-llvm to compiled-code
// symptom: wrong-result VectorCreateMaskOpConversion on vector.create_mask

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index) -> vector<1xi1> {
  %0 = vector.create_mask %arg0 : vector<1xi1>
  return %0 : vector<1xi1>
}

func.func @main() -> tensor<1xi1> {
  %c3288334336 = arith.constant 3288334336 : index
  %0 = call @kernel(%c3288334336) : (index) -> vector<1xi1>
  %1 = vector.extract %0[0] : i1 from vector<1xi1>
  %from_elements = tensor.from_elements %1 : tensor<1xi1>
  return %from_elements : tensor<1xi1>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi1>)
  call @check0(%results#0) : (tensor<1xi1>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi1>) {
  %wants = arith.constant dense<true> : tensor<1xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi1>
    %want = tensor.extract %wants[%i0] : tensor<1xi1>
    %same = arith.cmpi eq, %got, %want : i1
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i1
    }
  }
  return
}
