// wrong-result  convert-vector-to-llvm to compiled-code on vector access of sub-byte elements
// result 0 differs: expected 1, got 0
//
// A read of i1 becomes a load of an LLVM vector, whose bits are packed, while
// the memory has a byte for each element. Lane i is defined to be element i.
//
// target: cpu
// signature: wrong-result compiled-code on vector access of sub-byte elements

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2xi1>) -> i1 {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %0 = vector.transfer_read %arg0[%c0], %false {in_bounds = [true]} : tensor<2xi1>, vector<2xi1>
  %1 = vector.extract %0[1] : i1 from vector<2xi1>
  return %1 : i1
}

func.func @main() -> i1 {
  %cst = arith.constant dense<true> : tensor<2xi1>
  %0 = call @kernel(%cst) : (tensor<2xi1>) -> i1
  return %0 : i1
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i1)
  call @check0(%results#0) : (i1) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i1) {
  %wants = arith.constant dense<true> : tensor<i1>
  %results = tensor.from_elements %result : tensor<i1>
  %got = tensor.extract %results[] : tensor<i1>
  %want = tensor.extract %wants[] : tensor<i1>
  %same = arith.cmpi eq, %got, %want : i1
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i1
  }
  return
}
