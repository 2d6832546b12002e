// wrong-result  transform-interpreter / ContractionOpLowering on vector.contract
// result 0 differs in 2 of 4 elements, first at [0, 0, 1]: expected 2, got 0
//
// For a transposed result the lowering swaps the operands of its outer
// products, but not the dimensions of their mask. Where that is square, it
// masks the wrong lanes.
//
// passes: --transform-interpreter=entry-point=vector_lower_contraction
// target: rewrite
// signature: wrong-result ContractionOpLowering on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_lower_contraction \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<1x2x1xi32>, %arg1: vector<1x2x2x1xi1>) -> tensor<1x2x2xi32> {
  %cst = arith.constant dense<0> : vector<1x2x2xi32>
  %0 = vector.mask %arg1 { vector.contract {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3, d1, d0)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d1)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg0, %cst : vector<1x2x1xi32>, vector<1x2x1xi32> into vector<1x2x2xi32> } : vector<1x2x2x1xi1> -> vector<1x2x2xi32>
  %1 = tensor.empty() : tensor<1x2x2xi32>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %0, %1[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x2x2xi32>, tensor<1x2x2xi32>
  return %2 : tensor<1x2x2xi32>
}

func.func @main() -> tensor<1x2x2xi32> {
  %cst = arith.constant dense<[[[1], [2]]]> : vector<1x2x1xi32>
  %cst_0 = arith.constant dense<[[[[true], [false]], [[true], [false]]]]> : vector<1x2x2x1xi1>
  %0 = call @kernel(%cst, %cst_0) : (vector<1x2x1xi32>, vector<1x2x2x1xi1>) -> tensor<1x2x2xi32>
  return %0 : tensor<1x2x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_contraction(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x2xi32>)
  call @check0(%results#0) : (tensor<1x2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x2xi32>) {
  %wants = arith.constant dense<[[[1, 2], [0, 0]]]> : tensor<1x2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x2x2xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x2x2xi32>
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
