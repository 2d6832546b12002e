// wrong-result  one-shot-bufferize on arith.remsi
// introduces undefined behaviour: arith.remsi: depends on a value that is uninitialised
//
// A vector of rank 0 has no size that is less than those of the destination, so
// its write is taken to overwrite everything. The new buffer gets no copy, and
// the other elements must keep their values.
//
// passes: --one-shot-bufferize
// target: rewrite
// signature: wrong-result one-shot-bufferize on arith.remsi

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --one-shot-bufferize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map copy-before-write' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel() -> tensor<1x2xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<1x2xf32>
  %c0 = arith.constant 0 : index
  %cst_0 = arith.constant dense<1.000000e+00> : vector<f32>
  %0 = vector.transfer_write %cst_0, %cst[%c0, %c0] : vector<f32>, tensor<1x2xf32>
  %mapped = linalg.map ins(%0, %0, %0 : tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) outs(%0 : tensor<1x2xf32>)
    (%in: f32, %in_1: f32, %in_2: f32, %init: f32) {
      %c0_i32 = arith.constant 0 : i32
      %1 = arith.fptosi %in_2 : f32 to i32
      %2 = arith.remsi %c0_i32, %1 : i32
      %3 = arith.sitofp %2 : i32 to f32
      linalg.yield %3 : f32
    }
  return %mapped : tensor<1x2xf32>
}

func.func @main() -> tensor<1x2xf32> {
  %0 = call @kernel() : () -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x2xf32>)
  call @check0(%results#0) : (tensor<1x2xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x2xf32>) {
  %wants = arith.constant dense<0.000000e+00> : tensor<1x2xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x2xf32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x2xf32>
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
