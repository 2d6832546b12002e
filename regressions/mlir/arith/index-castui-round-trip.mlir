// wrong-result  canonicalize / IndexCastUIOfIndexCastUI on arith.index_castui
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 35880179, got 18962316492019
//
// A cast from index to a narrow integer and back is folded to the identity.
// arith.index_castui is defined to truncate.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result IndexCastUIOfIndexCastUI on arith.index_castui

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

func.func @kernel(%arg0: tensor<1x1xindex>) -> tensor<1x1xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<1x1xindex>) {
  ^bb0(%out: index):
    %1 = arith.index_castui %out : index to i32
    %2 = arith.index_castui %1 : i32 to index
    linalg.yield %2 : index
  } -> tensor<1x1xindex>
  return %0 : tensor<1x1xindex>
}

func.func @main() -> tensor<1x1xindex> {
  %cst = arith.constant dense<18962316492019> : tensor<1x1xindex>
  %0 = call @kernel(%cst) : (tensor<1x1xindex>) -> tensor<1x1xindex>
  return %0 : tensor<1x1xindex>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xindex>)
  call @check0(%results#0) : (tensor<1x1xindex>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xindex>) {
  %wants = arith.constant dense<35880179> : tensor<1x1xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xindex>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xindex>
      %same = arith.cmpi eq, %got, %want : index
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : index
      }
    }
  }
  return
}
