// wrong-result  canonicalize / IndexCastOfIndexCast on arith.index_cast
// result 0 differs: expected 1862281161, got -919517363378837559
//
// A cast from index to a narrow integer and back is folded to the identity.
// arith.index_cast is defined to truncate.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result IndexCastOfIndexCast on arith.index_cast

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

func.func @kernel(%arg0: tensor<2x2x?xindex>) -> tensor<index> {
  %cst = arith.constant dense<1> : tensor<index>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> ()>], iterator_types = ["reduction", "reduction", "reduction"]} ins(%arg0 : tensor<2x2x?xindex>) outs(%cst : tensor<index>) {
  ^bb0(%in: index, %out: index):
    %1 = arith.index_cast %in : index to i32
    %2 = arith.index_cast %1 : i32 to index
    linalg.yield %2 : index
  } -> tensor<index>
  return %0 : tensor<index>
}

func.func @main() -> tensor<index> {
  %cst = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, -919517363378837559]]]> : tensor<2x2x2xindex>
  %cast = tensor.cast %cst : tensor<2x2x2xindex> to tensor<2x2x?xindex>
  %0 = call @kernel(%cast) : (tensor<2x2x?xindex>) -> tensor<index>
  return %0 : tensor<index>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<index>)
  call @check0(%results#0) : (tensor<index>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<index>) {
  %wants = arith.constant dense<1862281161> : tensor<index>
  %got = tensor.extract %result[] : tensor<index>
  %want = tensor.extract %wants[] : tensor<index>
  %same = arith.cmpi eq, %got, %want : index
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : index
  }
  return
}
