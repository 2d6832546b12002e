// wrong-result  convert-vector-to-scf / TransferWriteNonPermutationLowering on vector.transfer_write
// introduces undefined behaviour: memref.load: the position is out of bounds
//
// The mask of a transfer has its dimensions in the order of the memory's. The
// pattern adds the missing unit dimensions at the end of the mask, wherever they
// are in the memory.
//
// passes: --convert-vector-to-scf=lower-tensors
// target: rewrite
// signature: wrong-result TransferWriteNonPermutationLowering on vector.transfer_write

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: vector<1x1x2x1xi32>, %arg1: vector<1x2x1x1xi1>, %arg2: tensor<1x1x2x1x1xi32>) -> tensor<1x1x2x1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg0, %arg2[%c0, %c0, %c0, %c0, %c0], %arg1 {in_bounds = [true, true, true, true], permutation_map = affine_map<(d0, d1, d2, d3, d4) -> (d0, d4, d2, d3)>} : vector<1x1x2x1xi32>, tensor<1x1x2x1x1xi32>
  return %0 : tensor<1x1x2x1x1xi32>
}

func.func @main() -> tensor<1x1x2x1x1xi32> {
  %cst = arith.constant dense<[[[[1], [2]]]]> : vector<1x1x2x1xi32>
  %cst_0 = arith.constant dense<[[[[true]], [[false]]]]> : vector<1x2x1x1xi1>
  %cst_1 = arith.constant dense<[[[[[1]], [[2]]]]]> : tensor<1x1x2x1x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (vector<1x1x2x1xi32>, vector<1x2x1x1xi1>, tensor<1x1x2x1x1xi32>) -> tensor<1x1x2x1x1xi32>
  return %0 : tensor<1x1x2x1x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x2x1x1xi32>)
  call @check0(%results#0) : (tensor<1x1x2x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x2x1x1xi32>) {
  %wants = arith.constant dense<[[[[[1]], [[2]]]]]> : tensor<1x1x2x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  %size3 = arith.constant 1 : index
  %size4 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          scf.for %i4 = %c0 to %size4 step %c1 {
            %got = tensor.extract %result[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x2x1x1xi32>
            %want = tensor.extract %wants[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x2x1x1xi32>
            %same = arith.cmpi eq, %got, %want : i32
            scf.if %same {} else {
              vector.print str "mismatch in result 0 (position, then value): "
              vector.print %i0 : index punctuation <comma>
              vector.print %i1 : index punctuation <comma>
              vector.print %i2 : index punctuation <comma>
              vector.print %i3 : index punctuation <comma>
              vector.print %i4 : index punctuation <comma>
              vector.print %got : i32
            }
          }
        }
      }
    }
  }
  return
}
