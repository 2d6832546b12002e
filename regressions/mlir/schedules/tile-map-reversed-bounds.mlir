// wrong-result  transform-interpreter / tile_affine_maps on linalg.generic
// introduces undefined behaviour: linalg.generic: [1] is out of the bounds [1]
//
// Tiling states no limit on indexing maps. A tile is too small where the map
// runs backwards, so the op reads out of bounds.
//
// passes: --transform-interpreter=entry-point=tile_affine_maps
// target: rewrite
// signature: wrong-result tile_affine_maps on linalg.*

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=tile_affine_maps \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %cst = arith.constant dense<1> : tensor<2xi8>
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (-d0 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg0, %cst : tensor<2xi8>, tensor<2xi8>) outs(%arg0 : tensor<2xi8>) {
  ^bb0(%in: i8, %in_0: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @main() -> tensor<2xi8> {
  %cst = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = call @kernel(%cst) : (tensor<2xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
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
  %results:1 = call @main() : () -> (tensor<2xi8>)
  call @check0(%results#0) : (tensor<2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2xi8>) {
  %wants = arith.constant dense<[1, 2]> : tensor<2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<2xi8>
    %want = tensor.extract %wants[%i0] : tensor<2xi8>
    %same = arith.cmpi eq, %got, %want : i8
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i8
    }
  }
  return
}
