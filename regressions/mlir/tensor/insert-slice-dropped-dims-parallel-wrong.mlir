// wrong-result  canonicalize / InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice
// introduces undefined behaviour: tensor.extract_slice: the slice [0, 0, 0, 0, 0] [1, 1, 2, 1, 1] [1, 1, 1, 1, 1] is out of the bounds [1, 1, 1, 2, 1]
//
// Once a size has become constant, the source type of a rank-reducing
// parallel_insert_slice is rebuilt without regard to which dimensions the op
// dropped. The source is cast to sizes that it does not have, which tensor.cast
// forbids.
//
// passes: --canonicalize
// target: rewrite
// signature: wrong-result InsertSliceOpConstantArgumentFolder on tensor.parallel_insert_slice

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --canonicalize --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: index, %arg1: tensor<1x1x?x2x1xi32>) -> tensor<1x1x?x2x1xi32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%arg2) = (0) to (%arg0) step (%c2) shared_outs(%arg3 = %arg1) -> (tensor<1x1x?x2x1xi32>) {
    %c1 = arith.constant 1 : index
    %c1_0 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg3[0, 0, 0, 0, 0] [%c1, 1, %c1_0, 2, 1] [1, 1, 1, 1, 1] : tensor<1x1x?x2x1xi32> to tensor<?x?x2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg3[0, 0, 0, 0, 0] [%c1, 1, %c1_0, 2, 1] [1, 1, 1, 1, 1] : tensor<?x?x2xi32> into tensor<1x1x?x2x1xi32>
    }
  }
  return %0 : tensor<1x1x?x2x1xi32>
}

func.func @main() -> tensor<1x1x?x2x1xi32> {
  %c1 = arith.constant 1 : index
  %cst = arith.constant dense<[[[[[1], [2]]]]]> : tensor<1x1x1x2x1xi32>
  %cast = tensor.cast %cst : tensor<1x1x1x2x1xi32> to tensor<1x1x?x2x1xi32>
  %0 = call @kernel(%c1, %cast) : (index, tensor<1x1x?x2x1xi32>) -> tensor<1x1x?x2x1xi32>
  return %0 : tensor<1x1x?x2x1xi32>
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x?x2x1xi32>)
  call @check0(%results#0) : (tensor<1x1x?x2x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x?x2x1xi32>) {
  %wants = arith.constant dense<[[[[[1], [2]]]]]> : tensor<1x1x1x2x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 1 : index
  %d2 = arith.constant 2 : index
  %dim2 = tensor.dim %result, %d2 : tensor<1x1x?x2x1xi32>
  %differs2 = arith.cmpi ne, %dim2, %size2 : index
  scf.if %differs2 {
    vector.print str "mismatch in dimension 2 of result 0: "
    vector.print %dim2 : index
  }
  %size3 = arith.constant 2 : index
  %size4 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        scf.for %i3 = %c0 to %size3 step %c1 {
          scf.for %i4 = %c0 to %size4 step %c1 {
            %got = tensor.extract %result[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x?x2x1xi32>
            %want = tensor.extract %wants[%i0, %i1, %i2, %i3, %i4] : tensor<1x1x1x2x1xi32>
            %same = arith.cmpi eq, %got, %want : i32
            scf.if %same {} else {
              vector.print str "mismatch in result 0 (position, then value): "
              vector.print %i0 : index punctuation <comma>
              vector.print %i1 : index punctuation <comma>
              vector.print %i2 : index punctuation <comma>
              vector.print %i3 : index punctuation <comma>
              vector.print %i4 : index punctuation <comma>
              vector.print %got : i32
            }
          }
        }
      }
    }
  }
  return
}
