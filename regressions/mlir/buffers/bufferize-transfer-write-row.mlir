// wrong-result  one-shot-bufferize
// result 0 differs in 2 of 4 elements, first at [1, 0, 0]: expected 3, got uninitialised
//
// The sizes of the vector are compared with the first sizes of the destination,
// whatever the map. So a write of one row is taken to overwrite everything, and
// the new buffer gets no copy. The other elements must keep their values.
//
// passes: --one-shot-bufferize
// target: rewrite
// signature: wrong-result one-shot-bufferize

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --one-shot-bufferize --convert-elementwise-to-linalg \
// RUN:   --inline=default-pipeline= \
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

func.func @kernel(%arg0: vector<2xi8>) -> tensor<2x1x2xi8> {
  %cst = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi8>
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg0, %cst[%c0, %c0, %c0] {in_bounds = [true]} : vector<2xi8>, tensor<2x1x2xi8>
  return %0 : tensor<2x1x2xi8>
}

func.func @main() -> tensor<2x1x2xi8> {
  %cst = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = call @kernel(%cst) : (vector<2xi8>) -> tensor<2x1x2xi8>
  return %0 : tensor<2x1x2xi8>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<2x1x2xi8>)
  call @check0(%results#0) : (tensor<2x1x2xi8>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<2x1x2xi8>) {
  %wants = arith.constant dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi8>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 2 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<2x1x2xi8>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<2x1x2xi8>
        %same = arith.cmpi eq, %got, %want : i8
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i8
        }
      }
    }
  }
  return
}
