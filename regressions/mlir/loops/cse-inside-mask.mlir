// wrong-result  cse
// result 1 differs: expected 0, got 1
//
// The read inside the vector.mask is replaced by an equal one outside it, which
// has no mask. A lane that is masked off must give the padding.
//
// passes: --cse
// target: rewrite
// signature: wrong-result cse

// XFAIL: *
// RUN: mlir-opt %s --cse --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<2xi16>, %arg1: vector<2xi1>) -> (i16, i16) {
  %c0 = arith.constant 0 : index
  %c0_i16 = arith.constant 0 : i16
  %0 = vector.transfer_read %arg0[%c0], %c0_i16 {in_bounds = [true]} : tensor<2xi16>, vector<2xi16>
  %1 = vector.mask %arg1 { vector.transfer_read %arg0[%c0], %c0_i16 {in_bounds = [true]} : tensor<2xi16>, vector<2xi16> } : vector<2xi1> -> vector<2xi16>
  %2 = vector.extract %0[0] : i16 from vector<2xi16>
  %3 = vector.extract %1[0] : i16 from vector<2xi16>
  return %2, %3 : i16, i16
}

func.func @main() -> (i16, i16) {
  %cst = arith.constant dense<1> : tensor<2xi16>
  %cst_0 = arith.constant dense<[false, true]> : vector<2xi1>
  %0:2 = call @kernel(%cst, %cst_0) : (tensor<2xi16>, vector<2xi1>) -> (i16, i16)
  return %0#0, %0#1 : i16, i16
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (i16, i16)
  call @check0(%results#0) : (i16) -> ()
  call @check1(%results#1) : (i16) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i16) {
  %wants = arith.constant dense<1> : tensor<i16>
  %results = tensor.from_elements %result : tensor<i16>
  %got = tensor.extract %results[] : tensor<i16>
  %want = tensor.extract %wants[] : tensor<i16>
  %same = arith.cmpi eq, %got, %want : i16
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i16
  }
  return
}

func.func @check1(%result: i16) {
  %wants = arith.constant dense<0> : tensor<i16>
  %results = tensor.from_elements %result : tensor<i16>
  %got = tensor.extract %results[] : tensor<i16>
  %want = tensor.extract %wants[] : tensor<i16>
  %same = arith.cmpi eq, %got, %want : i16
  scf.if %same {} else {
    vector.print str "mismatch in result 1 (position, then value): "
    vector.print %got : i16
  }
  return
}
