// wrong-result  canonicalize / FoldTensorCastOfOutputIntoForallOp on scf.forall
// result 0 differs in 1 of 1 elements, first at [0, 0, 0, 0, 0]: expected 1, got 30
//
// When casts of the shared outputs are folded into an scf.forall, an insert
// into the second output goes to the first. A canonicalization must keep each
// result.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result FoldTensorCastOfOutputIntoForallOp on scf.forall

// XFAIL: *
// RUN: mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index, %arg1: tensor<1x1x?x1x1xi8>) -> tensor<1x1x?x1x1xi8> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1x1x1xi8> to tensor<1x1x?x1x1xi8>
  %c1 = arith.constant 1 : index
  %0:2 = scf.forall (%arg2, %arg3) in (1, %c1) shared_outs(%arg4 = %cast, %arg5 = %cast) -> (tensor<1x1x?x1x1xi8>, tensor<1x1x?x1x1xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg5[0, 0, 0, 0, 0] [1, 1, %arg0, 1, 1] [1, 1, 1, 1, 1] : tensor<1x1x?x1x1xi8> into tensor<1x1x?x1x1xi8>
    }
  }
  return %0#0 : tensor<1x1x?x1x1xi8>
}

func.func @main() -> tensor<1x1x?x1x1xi8> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<30> : tensor<1x1x1x1x1xi8>
  %cast = tensor.cast %cst : tensor<1x1x1x1x1xi8> to tensor<1x1x?x1x1xi8>
  %0 = call @kernel(%c1, %cast) : (index, tensor<1x1x?x1x1xi8>) -> tensor<1x1x?x1x1xi8>
  return %0 : tensor<1x1x?x1x1xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x?x1x1xi8>)
  call @check0(%results#0) : (tensor<1x1x?x1x1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x?x1x1xi8>) {
  %wants = arith.constant dense<1> : tensor<1x1x1x1x1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<1x1x?x1x1xi8>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    vector.print str "mismatch in dimension 2 of result 0: "
    vector.print %dim2 : index
  }
  %size3 = arith.constant 1 : index
  %size4 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          scf.for %i4 = %c0 to %size4 step %c1 {
            %got = tensor.extract %result[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x?x1x1xi8>
            %want = tensor.extract %wants[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x1x1x1xi8>
            %same = arith.cmpi eq, %got, %want : i8
            scf.if %same {} else {
              vector.print str "mismatch in result 0 (position, then value): "
              vector.print %i0 : index punctuation <comma>
              vector.print %i1 : index punctuation <comma>
              vector.print %i2 : index punctuation <comma>
              vector.print %i3 : index punctuation <comma>
              vector.print %i4 : index punctuation <comma>
              vector.print %got : i8
            }
          }
        }
      }
    }
  }
  return
}
