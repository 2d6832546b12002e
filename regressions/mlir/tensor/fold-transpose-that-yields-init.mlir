// wrong-result  transform-interpreter / FoldConsumerPackWithProducerLinalgTransposeOp on linalg.pack
// result 0 differs in 1 of 1 elements, first at [0, 0, 0]: expected 8, got 1
//
// A generic is a transpose only if it yields its input. One with permuted maps
// that yields its init is taken for one, and folded into the pack.
//
// passes: --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack
// target: rewrite
// signature: wrong-result FoldConsumerPackWithProducerLinalgTransposeOp on linalg.pack
// symptom: wrong-result FoldProducerPackWithConsumerLinalgTransposeOp on linalg.*
// symptom: wrong-result FoldProducerUnPackWithConsumerLinalgTransposeOp on linalg.*

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=tensor_fold_into_pack_and_unpack \
// RUN:   --transform-interpreter=entry-point=lower_pack --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %out : i32
  } -> tensor<1x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %1 = tensor.empty() : tensor<1x1x1xi32>
  %pack = linalg.pack %0 padding_value(%c1_i32 : i32) inner_dims_pos = [0] inner_tiles = [1] into %1 : tensor<1x1xi32> -> tensor<1x1x1xi32>
  return %pack : tensor<1x1x1xi32>
}

func.func @main() -> tensor<1x1x1xi32> {
  %cst = arith.constant dense<8> : tensor<1x1xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1xi32>, tensor<1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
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
  %results:1 = call @main() : () -> (tensor<1x1x1xi32>)
  call @check0(%results#0) : (tensor<1x1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xi32>) {
  %wants = arith.constant dense<8> : tensor<1x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xi32>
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
