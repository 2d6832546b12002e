// wrong-result  canonicalize / fold on tosa.negate
// result 0 differs in 1 of 3 elements, first at [0, 0, 2, 0]: expected -32767, got -32768
//
// Two negations are folded away. TOSA negates an i8 or an i16 in 32 bits and
// saturates, as the lowering does, so the minimum does not come back.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result fold on tosa.negate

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

func.func @kernel(%arg0: tensor<1x1x3x1xi16>) -> tensor<1x1x3x1xi16> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %1 = tosa.negate %arg0, %0, %0 : (tensor<1x1x3x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x3x1xi16>
  %2 = tosa.negate %1, %0, %0 : (tensor<1x1x3x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1x3x1xi16>
  return %2 : tensor<1x1x3x1xi16>
}

func.func @main() -> tensor<1x1x3x1xi16> {
  %cst = arith.constant dense<[[[[1], [2], [-32768]]]]> : tensor<1x1x3x1xi16>
  %0 = call @kernel(%cst) : (tensor<1x1x3x1xi16>) -> tensor<1x1x3x1xi16>
  return %0 : tensor<1x1x3x1xi16>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x3x1xi16>)
  call @check0(%results#0) : (tensor<1x1x3x1xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x3x1xi16>) {
  %wants = arith.constant dense<[[[[1], [2], [-32767]]]]> : tensor<1x1x3x1xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 3 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xi16>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x1x3x1xi16>
          %same = arith.cmpi eq, %got, %want : i16
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i16
          }
        }
      }
    }
  }
  return
}
