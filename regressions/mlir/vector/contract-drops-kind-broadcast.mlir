// wrong-result  transform-interpreter / CombineContractBroadcastMask on vector.contract
// result 0 differs in 1 of 1 elements, first at [0]: expected 1, got 2
//
// The contract that absorbs a broadcast is built without the kind of the old
// one, and so adds where it should multiply.
//
// passes: --transform-interpreter=entry-point=vector_reduction_to_contract
// target: rewrite
// signature: wrong-result CombineContractBroadcastMask on vector.contract

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_reduction_to_contract \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi32>, %arg1: vector<1xi32>, %arg2: vector<1x1x1xi32>, %arg3: vector<1xi32>) -> tensor<1xi32> {
  %0 = vector.broadcast %arg3 : vector<1xi32> to vector<1x1xi32>
  %1 = vector.contract {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0)>], iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<mul>} %0, %arg2, %arg1 : vector<1x1xi32>, vector<1x1x1xi32> into vector<1xi32>
  %c0 = arith.constant 0 : index
  %2 = vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<1xi32>, tensor<1xi32>
  return %2 : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %cst_0 = arith.constant dense<1> : vector<1xi32>
  %cst_1 = arith.constant dense<1> : vector<1x1x1xi32>
  %cst_2 = arith.constant dense<1> : vector<1xi32>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2) : (tensor<1xi32>, vector<1xi32>, vector<1x1x1xi32>, vector<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_reduction_to_contract(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi32>)
  call @check0(%results#0) : (tensor<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
