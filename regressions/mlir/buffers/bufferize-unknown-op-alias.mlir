// wrong-result  convert-linalg-to-affine-loops / fold on bufferization.to_buffer
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 32, got 1
//
// With allow-unknown-ops, an op that cannot be bufferized reads a buffer
// through a to_tensor, and the fill then writes that buffer in place. The op
// folds to its operand, and the to_buffer of the to_tensor to the buffer, so
// the first result sees the fill. Bufferization and folds must keep the values
// of tensors.
//
// passes: --one-shot-bufferize='bufferize-function-boundaries allow-unknown-ops' --convert-linalg-to-affine-loops
// target: rewrite
// signature: wrong-result fold on bufferization.to_buffer

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-unknown-ops' \
// RUN:   --convert-linalg-to-affine-loops --convert-elementwise-to-linalg \
// RUN:   --lower-affine \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1xi8>) -> (tensor<1x1xi8>, tensor<1x1xi8>) {
  %0 = tosa.transpose %arg0 {perms = array<i32: 0, 1>} : (tensor<1x1xi8>) -> tensor<1x1xi8>
  %c1_i8 = arith.constant 1 : i8
  %1 = linalg.fill ins(%c1_i8 : i8) outs(%arg0 : tensor<1x1xi8>) -> tensor<1x1xi8>
  return %0, %1 : tensor<1x1xi8>, tensor<1x1xi8>
}

func.func @main() -> (tensor<1x1xi8>, tensor<1x1xi8>) {
  %cst = arith.constant dense<32> : tensor<1x1xi8>
  %0:2 = call @kernel(%cst) : (tensor<1x1xi8>) -> (tensor<1x1xi8>, tensor<1x1xi8>)
  return %0#0, %0#1 : tensor<1x1xi8>, tensor<1x1xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:2 = call @main() : () -> (tensor<1x1xi8>, tensor<1x1xi8>)
  call @check0(%results#0) : (tensor<1x1xi8>) -> ()
  call @check1(%results#1) : (tensor<1x1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi8>) {
  %wants = arith.constant dense<32> : tensor<1x1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi8>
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

func.func @check1(%result: tensor<1x1xi8>) {
  %wants = arith.constant dense<1> : tensor<1x1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi8>
      %same = arith.cmpi eq, %got, %want : i8
      scf.if %same {} else {
        vector.print str "mismatch in result 1 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i8
      }
    }
  }
  return
}
