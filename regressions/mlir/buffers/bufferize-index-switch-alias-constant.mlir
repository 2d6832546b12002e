// wrong-result  one-shot-bufferize on memref.copy
// introduces undefined behaviour: memref.copy: writes to a constant
//
// The result of an scf.index_switch may be the constant that a case yields, and
// is written in place. That constant is a read-only global. Bufferization must
// copy a buffer that may not be written.
//
// target: cpu
// signature: wrong-result one-shot-bufferize on memref.copy

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1xi32>, %arg1: index, %arg2: tensor<1xi32>) -> tensor<1xi32> {
  %0 = scf.index_switch %arg1 -> tensor<1xi32> 
  case 1 {
    %cst = arith.constant dense<1> : tensor<1xi32>
    scf.yield %cst : tensor<1xi32>
  }
  case 0 {
    scf.yield %arg0 : tensor<1xi32>
  }
  case 2 {
    scf.yield %arg0 : tensor<1xi32>
  }
  default {
    scf.yield %arg0 : tensor<1xi32>
  }
  %inserted_slice = tensor.insert_slice %arg2 into %0[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
  return %inserted_slice : tensor<1xi32>
}

func.func @main() -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %c1 = arith.constant 1 : index
  %cst_0 = arith.constant dense<1> : tensor<1xi32>
  %0 = call @kernel(%cst, %c1, %cst_0) : (tensor<1xi32>, index, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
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
