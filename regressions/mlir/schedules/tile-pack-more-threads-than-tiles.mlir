// wrong-result  transform-interpreter / tile_pack on tensor.extract_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [2] [-1] [1] is out of the bounds [1]
//
// `num_threads` may exceed the size of a loop, and the spare threads then have
// nothing to do. For a pack, they slice the source with a negative size.
//
// passes: --transform-interpreter=entry-point=tile_pack
// target: rewrite
// signature: wrong-result tile_pack on tensor.extract_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=tile_pack \
// RUN:   --transform-interpreter=entry-point=lower_pack --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<1x2xi8> {
  %c1_i8 = arith.constant 1 : i8
  %0 = tensor.empty() : tensor<1x2xi8>
  %pack = linalg.pack %arg0 padding_value(%c1_i8 : i8) inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<1xi8> -> tensor<1x2xi8>
  return %pack : tensor<1x2xi8>
}

func.func @main() -> tensor<1x2xi8> {
  %cst = arith.constant dense<1> : tensor<1xi8>
  %0 = call @kernel(%cst) : (tensor<1xi8>) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @tile_pack(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.pack", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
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
  %results:1 = call @main() : () -> (tensor<1x2xi8>)
  call @check0(%results#0) : (tensor<1x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xi8>) {
  %wants = arith.constant dense<1> : tensor<1x2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xi8>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xi8>
      %same = arith.cmpi eq, %got, %want : i8
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i8
      }
    }
  }
  return
}
