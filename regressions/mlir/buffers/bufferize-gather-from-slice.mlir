// wrong-result  one-shot-bufferize
// result 0 differs in 4 of 4 elements, first at [0, 0]: expected 5, got 4
//
// The offsets of the vectorized gather count the elements of its tensor. On the
// strided view that the slice becomes, they are lowered to count elements of
// memory. Bufferization must keep the values of tensors.
//
// passes: --transform-interpreter
// target: cpu
// signature: wrong-result one-shot-bufferize
// symptom: wrong-result one-shot-bufferize on vector.gather
// features: out-of-bounds tosa.reshape tosa.resize tosa.slice

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<3x3xi32>, %arg1: tensor<2xindex>) -> tensor<2x2xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [3, 2] [1, 1] : tensor<3x3xi32> to tensor<3x2xi32>
  %0 = tensor.empty() : tensor<2x2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg1 : tensor<2xindex>) outs(%0 : tensor<2x2xi32>) {
  ^bb0(%in: index, %out: i32):
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %extracted_slice[%in, %c1] : tensor<3x2xi32>
    linalg.yield %extracted : i32
  } -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

module @schedule attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %0 {vectorize_nd_extract} : !transform.any_op
    transform.yield 
  }
}

func.func @main() -> tensor<2x2xi32> {
  %cst = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xindex>
  %0 = call @kernel(%cst, %cst_0) : (tensor<3x3xi32>, tensor<2xindex>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x2xi32>)
  call @check0(%results#0) : (tensor<2x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x2xi32>) {
  %wants = arith.constant dense<[[5, 5], [8, 8]]> : tensor<2x2xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<2x2xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<2x2xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
