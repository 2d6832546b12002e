// wrong-result  finalize-memref-to-llvm to compiled-code on index.ceildivs : index
// result 0 differs in 1 of 2 elements, first at [0, 0, 0]: expected -4611686018427387904, got 4611686018427387904
//
// index.ceildivs of a negative number is lowered to -(-n / m), and the minimum
// is its own negation, so the sign is wrong. The op is undefined only for a
// divisor of 0 or a quotient that overflows.
//
// target: cpu
// signature: wrong-result compiled-code on index.ceildivs : index

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-index-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2x1xindex>, %arg1: tensor<2x1x1xindex>) -> tensor<2x1x1xindex> {
  %c2 = arith.constant 2 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d0, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x2x1xindex>) outs(%arg1 : tensor<2x1x1xindex>) {
  ^bb0(%in: index, %out: index):
    %1 = index.ceildivs %in, %c2
    linalg.yield %1 : index
  } -> tensor<2x1x1xindex>
  return %0 : tensor<2x1x1xindex>
}

func.func @main() -> tensor<2x1x1xindex> {
  %cst = arith.constant dense<[[[-9223372036854775808], [2]]]> : tensor<1x2x1xindex>
  %cst_0 = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xindex>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x2x1xindex>, tensor<2x1x1xindex>) -> tensor<2x1x1xindex>
  return %0 : tensor<2x1x1xindex>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x1x1xindex>)
  call @check0(%results#0) : (tensor<2x1x1xindex>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x1x1xindex>) {
  %wants = arith.constant dense<[[[-4611686018427387904]], [[1]]]> : tensor<2x1x1xindex>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x1x1xindex>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x1xindex>
        %same = arith.cmpi eq, %got, %want : index
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : index
        }
      }
    }
  }
  return
}
