// wrong-result  canonicalize / WhileMoveIfDown on scf.while
// result 0 differs: expected 3, got 1
//
// The condition passes on one result of the scf.if twice. When the scf.if moves
// into the second region, only one of the two arguments gets the value of its
// then branch; the other gets that of its else branch.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result WhileMoveIfDown on scf.while
// symptom: timeout canonicalize to compiled-code
// symptom: wrong-result fold on scf.while
// symptom: timeout canonicalization to compiled-code
// symptom: wrong-result canonicalize
// features: bufferization.materialize_in_destination memref.alloc memref.load memref.store scf.if scf.while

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

func.func @kernel(%arg0: i32, %arg1: i1, %arg2: index, %arg3: index, %arg4: i32, %arg5: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0:4 = scf.while (%arg6 = %c0, %arg7 = %arg0) : (index, i32) -> (index, i32, i32, i1) {
    %1 = arith.cmpi slt, %arg6, %c2 : index
    %2:2 = scf.if %1 -> (index, i32) {
      scf.yield %arg2, %arg5 : index, i32
    } else {
      scf.yield %arg6, %arg7 : index, i32
    }
    scf.condition(%1) %arg3, %2#1, %2#1, %1 : index, i32, i32, i1
  } do {
  ^bb0(%arg6: index, %arg7: i32, %arg8: i32, %arg9: i1):
    scf.yield %arg6, %arg8 : index, i32
  }
  return %0#2 : i32
}

func.func @main() -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %false = arith.constant false
  %c2 = arith.constant 2 : index
  %c2_0 = arith.constant 2 : index
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %0 = call @kernel(%c1_i32, %false, %c2, %c2_0, %c2_i32, %c3_i32) : (i32, i1, index, index, i32, i32) -> i32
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
  %wants = arith.constant dense<3> : tensor<i32>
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
