// timeout  compiled-code on bf16 instructions
// still running after 1.0 s of CPU time
//
// An atomic update must end where nothing else touches its element. It is a
// loop that compares and exchanges; the subnormal that it loaded is flushed to
// zero as it is passed on, and so never equals what the memory holds.
//
// target: cpu
// signature: timeout compiled-code on bf16 instructions

// REQUIRES: x86-bf16
// XFAIL: *
// RUN: timeout 1 mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm \
// RUN:   --finalize-memref-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | timeout 1 mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: memref<bf16>) -> bf16 {
  %cst = arith.constant -1.000000e+00 : bf16
  %0 = memref.atomic_rmw addf %cst, %arg0[] : (bf16, memref<bf16>) -> bf16
  %cst_0 = arith.constant 0.000000e+00 : bf16
  return %cst_0 : bf16
}

func.func @main() -> bf16 {
  %alloc = memref.alloc() : memref<bf16>
  %cst = arith.constant -9.183550e-41 : bf16
  memref.store %cst, %alloc[] : memref<bf16>
  %0 = call @kernel(%alloc) : (memref<bf16>) -> bf16
  return %0 : bf16
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (bf16)
  call @check0(%results#0) : (bf16) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: bf16) {
  %wants = arith.constant dense<0.000000e+00> : tensor<bf16>
  %results = tensor.from_elements %result : tensor<bf16>
  %got = tensor.extract %results[] : tensor<bf16>
  %want = tensor.extract %wants[] : tensor<bf16>
  %got_bits = arith.bitcast %got : bf16 to i16
  %want_bits = arith.bitcast %want : bf16 to i16
  %same = arith.cmpi eq, %got_bits, %want_bits : i16
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : bf16
  }
  return
}
