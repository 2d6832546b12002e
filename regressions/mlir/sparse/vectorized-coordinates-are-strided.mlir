// wrong-result  sparse-storage-specifier-to-llvm to compiled-code on vector access
// result 0 differs in 2 of 2 elements, first at [0, 0]: expected 1, got 2
//
// A masked load reads consecutive elements of its memref. A vectorized loop
// reads a list of coordinates with `vector.maskedload`, whose lowering ignores
// their stride.
//
// passes: --sparsification-and-bufferization=vl=2
// target: cpu
// signature: wrong-result compiled-code on vector access

// XFAIL: *
// RUN: mlir-opt %s --sparsification-and-bufferization=vl=2 \
// RUN:   --sparse-storage-specifier-to-llvm --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf --expand-realloc \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2xi8>) -> tensor<1x2xi8> {
  %0 = sparse_tensor.convert %arg0 : tensor<1x2xi8> to tensor<1x2xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<1x2xi8, #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : compressed(nonunique), d1 : singleton) }>>) outs(%arg0 : tensor<1x2xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<1x2xi8>
  return %1 : tensor<1x2xi8>
}

func.func @main() -> tensor<1x2xi8> {
  %cst = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %0 = call @kernel(%cst) : (tensor<1x2xi8>) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2xi8>)
  call @check0(%results#0) : (tensor<1x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xi8>) {
  %wants = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi8>
      %same = arith.cmpi eq, %got, %want : i8
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i8
      }
    }
  }
  return
}
