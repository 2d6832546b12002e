// wrong-result  expand-strided-metadata / ReshapeFolder on memref.expand_shape
// introduces undefined behaviour: memref.reinterpret_cast: depends on a value that is poison
//
// The dynamic size of an expand_shape is derived by dividing by the others, here
// by zero, although the op gives it. A pass must not add undefined behaviour.
//
// target: cpu
// signature: wrong-result ReshapeFolder on memref.expand_shape
// symptom: crash ExtractStridedMetadataOpExpandShapeFolder on memref.extract_strided_metadata

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-linalg-to-loops --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel() -> tensor<?x0x0xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%c0) : tensor<?x0xi32>
  %expanded = tensor.expand_shape %0 [[0, 1], [2]] output_shape [1, 0, 0] : tensor<?x0xi32> into tensor<?x0x0xi32>
  return %expanded : tensor<?x0x0xi32>
}

func.func @main() -> tensor<?x0x0xi32> {
  %0 = call @kernel() : () -> tensor<?x0x0xi32>
  return %0 : tensor<?x0x0xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<?x0x0xi32>)
  call @check0(%results#0) : (tensor<?x0x0xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<?x0x0xi32>) {
  %wants = arith.constant dense<> : tensor<1x0x0xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %d0 = arith.constant 0 : index
  %dim0 = tensor.dim %result, %d0 : tensor<?x0x0xi32>
  %differs0 = arith.cmpi ne, %dim0, %size0 : index
  scf.if %differs0 {
    vector.print str "mismatch in dimension 0 of result 0: "
    vector.print %dim0 : index
  }
  %size1 = arith.constant 0 : index
  %size2 = arith.constant 0 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<?x0x0xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x0x0xi32>
        %same = arith.cmpi eq, %got, %want : i32
        scf.if %same {} else {
          vector.print str "mismatch in result 0 (position, then value): "
          vector.print %i0 : index punctuation <comma>
          vector.print %i1 : index punctuation <comma>
          vector.print %i2 : index punctuation <comma>
          vector.print %got : i32
        }
      }
    }
  }
  return
}
