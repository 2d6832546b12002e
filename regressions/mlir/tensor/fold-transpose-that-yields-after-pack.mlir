// wrong-result  transform-interpreter / FoldProducerPackWithConsumerLinalgTransposeOp on linalg.generic
// result 0 differs in 1 of 2 elements, first at [0, 1, 0, 0, 0]: expected 1, got 2
//
// A generic is a transpose only if it yields its input. One with permuted maps
// that yields a value from outside is taken for one, and folded into the pack
// before it.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: wrong-result FoldProducerPackWithConsumerLinalgTransposeOp on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --transform-interpreter=entry-point=lower_pack --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2x1x1x1xi32>, %arg1: i32) -> tensor<1x2x1x1x1xi32> {
  %0 = tensor.empty() : tensor<2x1x1x1x1xi32>
  %pack = linalg.pack %arg0 padding_value(%arg1 : i32) outer_dims_perm = [0, 1, 2, 3] inner_dims_pos = [1] inner_tiles = [1] into %0 : tensor<2x1x1x1xi32> -> tensor<2x1x1x1x1xi32>
  %1 = tensor.empty() : tensor<1x2x1x1x1xi32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d1, d0, d2, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%pack : tensor<2x1x1x1x1xi32>) outs(%1 : tensor<1x2x1x1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg1 : i32
  } -> tensor<1x2x1x1x1xi32>
  return %2 : tensor<1x2x1x1x1xi32>
}

func.func @main() -> tensor<1x2x1x1x1xi32> {
  %cst = arith.constant dense<[[[[1]]], [[[2]]]]> : tensor<2x1x1x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %0 = call @kernel(%cst, %c1_i32) : (tensor<2x1x1x1xi32>, i32) -> tensor<1x2x1x1x1xi32>
  return %0 : tensor<1x2x1x1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tensor_fold_into_pack_and_unpack(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2x1x1x1xi32>)
  call @check0(%results#0) : (tensor<1x2x1x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2x1x1x1xi32>) {
  %wants = arith.constant dense<1> : tensor<1x2x1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  %size2 = arith.constant 1 : index
  %size3 = arith.constant 1 : index
  %size4 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          scf.for %i4 = %c0 to %size4 step %c1 {
            %got = tensor.extract %result[%i0, %i1, %i2, %i3, %i4] : tensor<1x2x1x1x1xi32>
            %want = tensor.extract %wants[%i0, %i1, %i2, %i3, %i4] : tensor<1x2x1x1x1xi32>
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
