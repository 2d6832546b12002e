// wrong-result  convert-vector-to-llvm to compiled-code on vector access
// result 0 differs in 3 of 6 elements, first at [1, 0, 0]: expected 4, got uninitialised
//
// The transfer is staged in a buffer that vector.type_cast views first as rows
// of vector<3xi32> and then as single elements. LLVM pads each row to four
// elements, and the second view does not, so that later rows are read from the
// wrong place. A lowering must keep the meaning of the transfer, and type_cast
// is defined to give the same elements.
//
// tuning: --convert-vector-to-scf=target-rank=0
// target: cpu
// signature: wrong-result compiled-code on vector access

// XFAIL: *
// RUN: mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf=target-rank=0 \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<2x1x3xi32>) -> tensor<2x1x3xi32> {
  %0 = tensor.empty() : tensor<2x1x3xi32>
  %c0 = arith.constant 0 : index
  %1 = vector.transfer_write %arg0, %0[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<2x1x3xi32>, tensor<2x1x3xi32>
  return %1 : tensor<2x1x3xi32>
}

func.func @main() -> tensor<2x1x3xi32> {
  %cst = arith.constant dense<[[[1, 2, 3]], [[4, 5, 6]]]> : vector<2x1x3xi32>
  %0 = call @kernel(%cst) : (vector<2x1x3xi32>) -> tensor<2x1x3xi32>
  return %0 : tensor<2x1x3xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x1x3xi32>)
  call @check0(%results#0) : (tensor<2x1x3xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x1x3xi32>) {
  %wants = arith.constant dense<[[[1, 2, 3]], [[4, 5, 6]]]> : tensor<2x1x3xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 3 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x1x3xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x3xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
