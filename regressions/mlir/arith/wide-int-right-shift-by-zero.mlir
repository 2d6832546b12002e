// wrong-result  arith-emulate-wide-int
// result 0 differs in 1 of 1 elements, first at [0]: expected 0, got poison
//
// A shift by less than the width is defined. A wide right shift by 0 gives
// poison.
//
// passes: --arith-emulate-wide-int=widest-int-supported=16
// target: rewrite
// signature: wrong-result arith-emulate-wide-int

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --arith-emulate-wide-int=widest-int-supported=16 \
// RUN:   --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --convert-vector-to-scf \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<1xi8> {
  %c-2147483648_i32 = arith.constant -2147483648 : i32
  %c31_i32 = arith.constant 31 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} outs(%arg0 : tensor<1xi8>) {
  ^bb0(%out: i8):
    %c0_i32 = arith.constant 0 : i32
    %1 = arith.andi %c-2147483648_i32, %c31_i32 : i32
    %2 = arith.shrui %c0_i32, %1 : i32
    %3 = arith.trunci %2 : i32 to i8
    linalg.yield %3 : i8
  } -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

func.func @main() -> tensor<1xi8> {
  %cst = arith.constant dense<1> : tensor<1xi8>
  %0 = call @kernel(%cst) : (tensor<1xi8>) -> tensor<1xi8>
  return %0 : tensor<1xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1xi8>)
  call @check0(%results#0) : (tensor<1xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1xi8>) {
  %wants = arith.constant dense<0> : tensor<1xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = tensor.extract %result[%i0] : tensor<1xi8>
    %want = tensor.extract %wants[%i0] : tensor<1xi8>
    %same = arith.cmpi eq, %got, %want : i8
    scf.if %same {} else {
      vector.print str "mismatch in result 0 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i8
    }
  }
  return
}
