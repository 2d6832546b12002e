// wrong-result  one-shot-bufferize on linalg.transpose
// introduces undefined behaviour: linalg.transpose: races with another thread or iteration
//
// The iterations of an `scf.forall` must write disjoint parts of a shared
// output. Fusion leaves a copy of the whole producer of that output in the
// loop, and bufferization runs the copy in place, so the threads race.
//
// passes: --transform-interpreter=entry-point=pack_operands --transform-interpreter=entry-point=tile_using_forall --transform-interpreter=entry-point=fuse_producers
// tuning: --llvm-codegen=fast-isel --lower-vector-multi-reduction=lowering-strategy=inner-reduction --convert-vector-to-llvm=force-32bit-vector-indices=false
// target: cpu
// signature: wrong-result one-shot-bufferize on linalg.*
// symptom: wrong-result one-shot-bufferize on memref.copy
// features: race

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=pack_operands \
// RUN:   --transform-interpreter=entry-point=tile_using_forall \
// RUN:   --transform-interpreter=entry-point=fuse_producers \
// RUN:   --transform-interpreter=entry-point=lower_pack \
// RUN:   --transform-interpreter=entry-point=lower_unpack --symbol-dce \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 --fast-isel --optimize-regalloc=false \
// RUN:   --opt-bisect-limit=0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x66xf32>, %arg1: tensor<?x?xi64>, %arg2: index) -> tensor<?x66xf32> {
  %cst = arith.constant -1.000000e+02 : f32
  %0 = tensor.empty(%arg2) : tensor<?x66xf32>
  %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<?x66xf32>) -> tensor<?x66xf32>
  %c0_i64 = arith.constant 0 : i64
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg1 : tensor<?x?xi64>) outs(%1 : tensor<?x66xf32>) {
  ^bb0(%in: i64, %out: f32):
    %3 = arith.index_cast %in : i64 to index
    %4 = linalg.index 1 : index
    %extracted = tensor.extract %arg0[%3, %4] : tensor<1x66xf32>
    %5 = arith.maximumf %out, %extracted : f32
    linalg.yield %5 : f32
  } -> tensor<?x66xf32>
  return %2 : tensor<?x66xf32>
}

func.func @main() -> tensor<?x66xf32> {
  %cst = arith.constant dense<[[0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00]]> : tensor<1x66xf32>
  %cst_0 = arith.constant dense<0> : tensor<8x5xi64>
  %cast = tensor.cast %cst_0 : tensor<8x5xi64> to tensor<?x?xi64>
  %c8 = arith.constant 8 : index
  %0 = call @kernel(%cst, %cast, %c8) : (tensor<1x66xf32>, tensor<?x?xi64>, index) -> tensor<?x66xf32>
  return %0 : tensor<?x66xf32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @pack_operands(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.fill", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:1 = transform.structured.pack %op packed_sizes = [0, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @tile_using_forall(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %before_op:1, %op, %after_op = transform.split_handle %every_op {overflow_result = 2} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_forall %op num_threads [2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @fuse_producers(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.fuse %op tile_sizes [0, 8, 3] {use_forall} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @lower_pack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.pack">
    %new:3 = transform.structured.lower_pack %ops : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
  transform.named_sequence @lower_unpack(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x66xf32>)
  call @check0(%results#0) : (tensor<?x66xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x66xf32>) {
  %wants = arith.constant dense<[[0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00], [0.000000e+00, -2.000000e+00, -4.000000e+00, -1.000000e+00, 0.000000e+00, 0.000000e+00, -1.000000e+00, -4.000000e+00, 2.000000e+00, -2.000000e+00, -2.000000e+00, 0.000000e+00, -3.000000e+00, 4.000000e+00, 3.000000e+00, 0.000000e+00, 2.000000e+00, 3.000000e+00, -4.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00, -1.000000e+00, 1.000000e+00, 3.000000e+00, 2.000000e+00, 4.000000e+00, 4.000000e+00, -3.000000e+00, 1.000000e+00, -4.000000e+00, -1.000000e+00, -1.000000e+00, 2.000000e+00, 4.000000e+00, 3.000000e+00, 3.000000e+00, -4.000000e+00, 1.000000e+00, -3.000000e+00, 0.000000e+00, -4.000000e+00, -4.000000e+00, 4.000000e+00, -1.000000e+00, 1.000000e+00, -2.000000e+00, 0.000000e+00, 4.000000e+00, 1.000000e+00, 4.000000e+00, -2.000000e+00, 0.000000e+00, -2.000000e+00, 2.000000e+00, -1.000000e+00, -1.000000e+00, -3.000000e+00, 1.000000e+00, 0.000000e+00, 1.000000e+00, -2.000000e+00, -4.000000e+00, 4.000000e+00]]> : tensor<8x66xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 8 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x66xf32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 66 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<?x66xf32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<8x66xf32>
      %got_bits = arith.bitcast %got : f32 to i32
      %want_bits = arith.bitcast %want : f32 to i32
      %same = arith.cmpi eq, %got_bits, %want_bits : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : f32
      }
    }
  }
  return
}
