// wrong-result  canonicalize / ShapeCastBroadcastFolder on vector.shape_cast
// result 0 differs in 2 of 4 elements, first at [0, 0, 1, 0]: expected 4, got 3
//
// shape_cast(broadcast(x)) becomes broadcast(x) whenever x can be broadcast to
// the final type, even if that repeats x along another dimension. A shape_cast
// keeps the order of the elements.
//
// passes: --transform-interpreter=entry-point=vector_drop_unit_dims_with_shape_cast --canonicalize
// target: rewrite
// signature: wrong-result ShapeCastBroadcastFolder on vector.shape_cast

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_drop_unit_dims_with_shape_cast \
// RUN:   --symbol-dce --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --lower-vector-multi-reduction --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x2x2x1xi32>, %arg1: vector<1x2x2x1xi32>, %arg2: vector<2x1xi32>) -> tensor<1x2x2x1xi32> {
  %0 = vector.broadcast %arg2 : vector<2x1xi32> to vector<1x2x2x1xi32>
  %1 = arith.addi %arg1, %0 : vector<1x2x2x1xi32>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %1, %arg0[%c0, %c0, %c0, %c0] {in_bounds = [true, true, true, true]} : vector<1x2x2x1xi32>, tensor<1x2x2x1xi32>
  return %2 : tensor<1x2x2x1xi32>
}

func.func @main() -> tensor<1x2x2x1xi32> {
  %cst = arith.constant dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi32>
  %cst_0 = arith.constant dense<[[[[1], [2]], [[3], [4]]]]> : vector<1x2x2x1xi32>
  %cst_1 = arith.constant dense<[[1], [2]]> : vector<2x1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1) : (tensor<1x2x2x1xi32>, vector<1x2x2x1xi32>, vector<2x1xi32>) -> tensor<1x2x2x1xi32>
  return %0 : tensor<1x2x2x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_drop_unit_dims_with_shape_cast(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x2x1xi32>)
  call @check0(%results#0) : (tensor<1x2x2x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x2x1xi32>) {
  %wants = arith.constant dense<[[[[2], [4]], [[4], [6]]]]> : tensor<1x2x2x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  %size3 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          %got = tensor.extract %result[%i0, %i1, %i2, %i3] : tensor<1x2x2x1xi32>
          %want = tensor.extract %wants[%i0, %i1, %i2, %i3] : tensor<1x2x2x1xi32>
          %same = arith.cmpi eq, %got, %want : i32
          scf.if %same {} else {
            vector.print str "mismatch in result 0 (position, then value): "
            vector.print %i0 : index punctuation <comma>
            vector.print %i1 : index punctuation <comma>
            vector.print %i2 : index punctuation <comma>
            vector.print %i3 : index punctuation <comma>
            vector.print %got : i32
          }
        }
      }
    }
  }
  return
}
