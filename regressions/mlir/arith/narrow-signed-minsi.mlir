// wrong-result  arith-int-range-narrowing / NarrowElementwise on arith.minsi
// result 0 differs: expected 0, got -3
//
// An op that reads its operands as signed is narrowed though they fit the
// narrow type only as unsigned numbers. Their top bit becomes a sign.
//
// passes: --arith-int-range-narrowing=int-bitwidths-supported=8,16,32
// target: rewrite
// signature: wrong-result NarrowElementwise on arith.minsi

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --arith-int-range-narrowing=int-bitwidths-supported=8,16,32 \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<i8> {
  %cst = arith.constant dense<1> : tensor<i8>
  %reduced = linalg.reduce ins(%arg0 : tensor<1xi8>) outs(%cst : tensor<i8>) dimensions = [0] 
    (%in: i8, %init: i8) {
      %0 = arith.extui %in : i8 to i16
      %c0_i16 = arith.constant 0 : i16
      %1 = arith.minsi %0, %c0_i16 : i16
      %2 = arith.trunci %1 : i16 to i8
      linalg.yield %2 : i8
    }
  return %reduced : tensor<i8>
}

func.func @main() -> tensor<i8> {
  %cst = arith.constant dense<-3> : tensor<1xi8>
  %0 = call @kernel(%cst) : (tensor<1xi8>) -> tensor<i8>
  return %0 : tensor<i8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<i8>)
  call @check0(%results#0) : (tensor<i8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<i8>) {
  %wants = arith.constant dense<0> : tensor<i8>
  %got = tensor.extract %result[] : tensor<i8>
  %want = tensor.extract %wants[] : tensor<i8>
  %same = arith.cmpi eq, %got, %want : i8
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i8
  }
  return
}
