// wrong-result  transform-interpreter / tile_affine_maps
// result 0 differs in 1 of 5 elements, first at [4]: expected 3, got 2
//
// Tiling states no limit on indexing maps. Each tile applies the map again from
// zero, which for a `floordiv` or a `mod` is not what it gives at the tile's
// offset.
//
// passes: --transform-interpreter=entry-point=tile_affine_maps
// target: rewrite
// signature: wrong-result tile_affine_maps

// XFAIL: *
// RUN: mlir-opt %s --transform-interpreter=entry-point=tile_affine_maps \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<3xi32>) -> tensor<5xi32> {
  %0 = tensor.empty() : tensor<5xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 floordiv 2)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<3xi32>) outs(%0 : tensor<5xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<5xi32>
  return %1 : tensor<5xi32>
}

func.func @main() -> tensor<5xi32> {
  %cst = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %0 = call @kernel(%cst) : (tensor<3xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_affine_maps(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %op tile_sizes [3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<5xi32>)
  call @check0(%results#0) : (tensor<5xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<5xi32>) {
  %wants = arith.constant dense<[1, 1, 2, 2, 3]> : tensor<5xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 5 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<5xi32>
    %want = tensor.extract %wants[%i0] : tensor<5xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
