// wrong-result  affine-parallelize on affine.load
// introduces undefined behaviour: affine.load: races with another thread or iteration
//
// The iterations of an `affine.parallel` must be independent. The loop of a
// reduction is made parallel where it accumulates in the else branch of an
// `affine.if`.
//
// passes: --one-shot-bufferize --convert-linalg-to-affine-loops --affine-loop-tile='separate tile-sizes=2,8,2' --affine-parallelize
// target: rewrite
// signature: wrong-result affine-parallelize on affine.load

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --one-shot-bufferize --convert-linalg-to-affine-loops \
// RUN:   --affine-loop-tile='separate tile-sizes=2,8,2' --affine-parallelize \
// RUN:   --convert-elementwise-to-linalg --lower-affine \
// RUN:   --inline=default-pipeline= \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map copy-before-write' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1x5xf32>, %arg1: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0 : tensor<1x1x5xf32>) outs(%arg1 : tensor<1x1x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.addf %out, %in : f32
    linalg.yield %1 : f32
  } -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

func.func @main() -> tensor<1x1x1xf32> {
  %cst = arith.constant dense<[[[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00]]]> : tensor<1x1x5xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x1x1xf32>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x5xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x1xf32>)
  call @check0(%results#0) : (tensor<1x1x1xf32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x1xf32>) {
  %wants = arith.constant dense<1.600000e+01> : tensor<1x1x1xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x1xf32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x1xf32>
        %got_bits = arith.bitcast %got : f32 to i32
        %want_bits = arith.bitcast %want : f32 to i32
        %same = arith.cmpi eq, %got_bits, %want_bits : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : f32
        }
      }
    }
  }
  return
}
