// wrong-result  fold-memref-alias-ops / LoadOpOfSubViewOpFolder on vector.maskedload
// result 0 differs in 2 of 8 elements, first at [2, 1]: expected 6, got 0
//
// A masked load reads consecutive elements of its memref. A masked load is
// folded through a subview, and loses the subview's stride.
//
// passes: --sparsification-and-bufferization=vl=2 --fold-memref-alias-ops
// target: rewrite
// signature: wrong-result LoadOpOfSubViewOpFolder on vector.maskedload

// XFAIL: *
// RUN: mlir-opt %s --sparsification-and-bufferization=vl=2 \
// RUN:   --fold-memref-alias-ops --sparse-storage-specifier-to-llvm \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf --expand-realloc \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<4x2xi16>) -> tensor<4x2xi16> {
  %0 = sparse_tensor.convert %arg0 : tensor<4x2xi16> to tensor<4x2xi16, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<4x2xi16, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>>) outs(%arg0 : tensor<4x2xi16>) {
  ^bb0(%in: i16, %out: i16):
    linalg.yield %in : i16
  } -> tensor<4x2xi16>
  return %1 : tensor<4x2xi16>
}

func.func @main() -> tensor<4x2xi16> {
  %cst = arith.constant dense<[[0, 2], [3, 4], [5, 6], [0, 8]]> : tensor<4x2xi16>
  %0 = call @kernel(%cst) : (tensor<4x2xi16>) -> tensor<4x2xi16>
  return %0 : tensor<4x2xi16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<4x2xi16>)
  call @check0(%results#0) : (tensor<4x2xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<4x2xi16>) {
  %wants = arith.constant dense<[[0, 2], [3, 4], [5, 6], [0, 8]]> : tensor<4x2xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 4 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<4x2xi16>
      %want = tensor.extract %wants[%i0, %i1] : tensor<4x2xi16>
      %same = arith.cmpi eq, %got, %want : i16
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i16
      }
    }
  }
  return
}
