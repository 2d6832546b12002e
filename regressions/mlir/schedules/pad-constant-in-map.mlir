// wrong-result  transform-interpreter / pad_operands on linalg.generic
// introduces undefined behaviour: linalg.generic: the operands disagree on the size of a loop: 4 and 2
//
// All operands of a linalg op must agree on the size of each loop. An operand
// whose indexing map has a constant is padded by other amounts than the output.
//
// passes: --transform-interpreter=entry-point=pad_operands
// target: rewrite
// signature: wrong-result pad_operands on linalg.*

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=rewrite

func.func @kernel(%arg0: tensor<?x1x1x1x1xi32>) -> tensor<?x1x1x1x1xi32> {
  %cst = arith.constant dense<4> : tensor<1x1x1x1xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (0, d2, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%cst : tensor<1x1x1x1xi32>) outs(%arg0 : tensor<?x1x1x1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %out : i32
  } -> tensor<?x1x1x1x1xi32>
  return %0 : tensor<?x1x1x1x1xi32>
}

func.func @main() -> tensor<?x1x1x1x1xi32> {
  %cst = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1x1x1xi32> to tensor<?x1x1x1x1xi32>
  %0 = call @kernel(%cast) : (tensor<?x1x1x1x1xi32>) -> tensor<?x1x1x1x1xi32>
  return %0 : tensor<?x1x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pad_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:3 = transform.structured.pad %op pad_to_multiple_of [2, 2, 2] {padding_values = [0 : i32, 0 : i32], padding_dimensions = [1, 2, 4], nofold_flags = [0, 0], copy_back_op = "none"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x1x1x1x1xi32>)
  call @check0(%results#0) : (tensor<?x1x1x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x1x1x1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x1x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x1x1x1x1xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  %size4 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          scf.for %i4 = %c0 to %size4 step %c1 {
            %got = tensor.extract %result[%i0, %i1, %i2, %i3, %i4] : tensor<?x1x1x1x1xi32>
            %want = tensor.extract %wants[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x1x1x1xi32>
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
