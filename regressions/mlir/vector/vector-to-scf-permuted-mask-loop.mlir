// wrong-result  transform-interpreter / TransferOpConversion on vector.transfer_read
// introduces undefined behaviour: scf.if: depends on a value that is poison
//
// The mask is unpacked along the dimensions of the vector. It is defined to
// have those of the memory, before any permutation, so lanes past its end are
// tested.
//
// passes: --transform-interpreter=entry-point=vector_transfer_to_scf
// target: rewrite
// signature: wrong-result TransferOpConversion on vector.transfer_read
// symptom: invalid-ir TransferOpConversion on vector.transfer_write
// symptom: wrong-result UnrollTransferReadConversion on vector.transfer_read
// symptom: wrong-result TransferOpConversion on vector.transfer_write
// symptom: wrong-result UnrollTransferWriteConversion on vector.transfer_write

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vector_transfer_to_scf \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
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

func.func @kernel(%arg0: tensor<1x1x2xi32>, %arg1: vector<2x1x1xi1>) -> tensor<1x1x2xi32> {
  %alloc = memref.alloc() : memref<2x1x1xi32>
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = vector.transfer_read %alloc[%c0, %c0, %c0], %c1_i32, %arg1 {in_bounds = [true, true, true], permutation_map = affine_map<(d0, d1, d2) -> (d2, d1, d0)>} : memref<2x1x1xi32>, vector<1x1x2xi32>
  %1 = vector.transfer_write %0, %arg0[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x2xi32>, tensor<1x1x2xi32>
  return %1 : tensor<1x1x2xi32>
}

func.func @main() -> tensor<1x1x2xi32> {
  %cst = arith.constant dense<[[[1, 2]]]> : tensor<1x1x2xi32>
  %cst_0 = arith.constant dense<[[[true]], [[false]]]> : vector<2x1x1xi1>
  %0 = call @kernel(%cst, %cst_0) : (tensor<1x1x2xi32>, vector<2x1x1xi1>) -> tensor<1x1x2xi32>
  return %0 : tensor<1x1x2xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_transfer_to_scf(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = false
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1x2xi32>)
  call @check0(%results#0) : (tensor<1x1x2xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1x2xi32>) {
  %wants = arith.constant dense<[[[0, 1]]]> : tensor<1x1x2xi32>
  %skips = arith.constant dense<[[[true, false]]]> : tensor<1x1x2xi1>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  %size2 = arith.constant 2 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      scf.for %i2 = %c0 to %size2 step %c1 {
        %got = tensor.extract %result[%i0, %i1, %i2] : tensor<1x1x2xi32>
        %want = tensor.extract %wants[%i0, %i1, %i2] : tensor<1x1x2xi32>
        %same = arith.cmpi eq, %got, %want : i32
        %skip = tensor.extract %skips[%i0, %i1, %i2] : tensor<1x1x2xi1>
        %or_skip = arith.ori %same, %skip : i1
        scf.if %or_skip {} else {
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
