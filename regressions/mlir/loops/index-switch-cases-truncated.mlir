// invalid-ir  compiled-code on Duplicate integer as switch case
// the LLVM IR is invalid: Duplicate integer as switch case
//
// convert-scf-to-cf casts the argument of an scf.index_switch and its cases to
// 32 bits, although they are an index and 64-bit integers. Two cases that
// differ only above that become one, and LLVM rejects the switch. A lowering
// must give valid IR, and take the same branch.
//
// target: cpu
// signature: invalid-ir compiled-code on Duplicate integer as switch case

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

func.func @kernel(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = scf.index_switch %arg0 -> index
  case 1 {
    scf.yield %arg0 : index
  }
  case 4294967297 {
    scf.yield %arg0 : index
  }
  default {
    scf.yield %c0 : index
  }
  return %0 : index
}

func.func @main() -> index {
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%c1) : (index) -> index
  return %0 : index
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (index)
  call @check0(%results#0) : (index) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: index) {
  %wants = arith.constant dense<1> : tensor<index>
  %results = tensor.from_elements %result : tensor<index>
  %got = tensor.extract %results[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
