// wrong-result  transform-interpreter / vectorize_masked on arith.ceildivsi
// introduces undefined behaviour: arith.ceildivsi: depends on a value that is poison
//
// Lanes that are masked off are read as poison, and only reads, writes and
// reductions get a mask. So `ceildivsi` divides by poison, which is undefined,
// though the original op never did.
//
// passes: --transform-interpreter=entry-point=vectorize_masked
// target: rewrite
// signature: wrong-result vectorize_masked on arith.ceildivsi

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=vectorize_masked \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --lower-vector-mask \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x1xi16>) -> tensor<1x1x1xi16> {
  %c1_i16 = arith.constant 1 : i16
  %0:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> ()>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%c1_i16, %arg0 : i16, tensor<1x1x1xi16>) outs(%arg0, %arg0 : tensor<1x1x1xi16>, tensor<1x1x1xi16>) {
  ^bb0(%in: i16, %in_0: i16, %out: i16, %out_1: i16):
    %1 = arith.ceildivsi %in_0, %in_0 : i16
    linalg.yield %1, %in : i16, i16
  } -> (tensor<1x1x1xi16>, tensor<1x1x1xi16>)
  return %0#1 : tensor<1x1x1xi16>
}

func.func @main() -> tensor<1x1x1xi16> {
  %cst = arith.constant dense<1> : tensor<1x1x1xi16>
  %0 = call @kernel(%cst) : (tensor<1x1x1xi16>) -> tensor<1x1x1xi16>
  return %0 : tensor<1x1x1xi16>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_masked(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["linalg.generic", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %op vector_sizes [2, 1, 1] : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1xi16>)
  call @check0(%results#0) : (tensor<1x1x1xi16>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xi16>) {
  %wants = arith.constant dense<1> : tensor<1x1x1xi16>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xi16>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xi16>
        %same = arith.cmpi eq, %got, %want : i16
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i16
        }
      }
    }
  }
  return
}
