// wrong-result  convert-scf-to-cf
// result 0 differs: expected -6, got 1
//
// convert-scf-to-cf casts the argument of an scf.index_switch and its cases to
// 32 bits, so 1 takes the case 4294967297. The op takes the case that equals
// its argument, or else the default.
//
// target: cpu
// signature: wrong-result convert-scf-to-cf

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index, %arg1: i32) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.index_switch %arg0 -> i32 
  case 0 {
    scf.yield %c1_i32 : i32
  }
  case 2 {
    %c0_i32 = arith.constant 0 : i32
    scf.yield %c0_i32 : i32
  }
  case 4294967297 {
    scf.yield %c1_i32 : i32
  }
  default {
    scf.yield %arg1 : i32
  }
  return %0 : i32
}

func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %c-6_i32 = arith.constant -6 : i32
  %0 = call @kernel(%c1, %c-6_i32) : (index, i32) -> i32
  return %0 : i32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (i32)
  call @check0(%results#0) : (i32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<-6> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}
