// wrong-result  transform-interpreter / UnrollGather on vector.gather
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 3, got poison
//
// A gather is cut into rows inside its vector.mask, which may hold only the one
// maskable op. The mask is all true and folds away, and leaves poison where the
// gather must give the element that it reads.
//
// passes: --transform-interpreter=entry-point=vector_lower_gather
// target: rewrite
// signature: wrong-result UnrollGather on vector.gather

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s --transform-interpreter=entry-point=vector_lower_gather \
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

func.func @kernel(%arg0: tensor<1x3xi32>, %arg1: tensor<1x1xi32>, %arg2: vector<1x1xi1>, %arg3: vector<1x1xi32>, %arg4: vector<1x1xindex>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %0 = vector.broadcast %true : i1 to vector<1x1xi1>
  %1 = vector.mask %0 { vector.gather %arg0[%c0, %c1] [%arg4], %arg2, %arg3 : tensor<1x3xi32>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xi32> into vector<1x1xi32> } : vector<1x1xi1> -> vector<1x1xi32>
  %2 = vector.transfer_write %1, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %2 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<[[1, 2, 3]]> : tensor<1x3xi32>
  %cst_0 = arith.constant dense<1> : tensor<1x1xi32>
  %cst_1 = arith.constant dense<true> : vector<1x1xi1>
  %cst_2 = arith.constant dense<1> : vector<1x1xi32>
  %cst_3 = arith.constant dense<1> : vector<1x1xindex>
  %0 = call @kernel(%cst, %cst_0, %cst_1, %cst_2, %cst_3) : (tensor<1x3xi32>, tensor<1x1xi32>, vector<1x1xi1>, vector<1x1xi32>, vector<1x1xindex>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vector_lower_gather(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (tensor<1x1xi32>)
  call @check0(%results#0) : (tensor<1x1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: tensor<1x1xi32>) {
  %wants = arith.constant dense<3> : tensor<1x1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  %size1 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    scf.for %i1 = %c0 to %size1 step %c1 {
      %got = tensor.extract %result[%i0, %i1] : tensor<1x1xi32>
      %want = tensor.extract %wants[%i0, %i1] : tensor<1x1xi32>
      %same = arith.cmpi eq, %got, %want : i32
      scf.if %same {} else {
        vector.print str "mismatch in result 0 (position, then value): "
        vector.print %i0 : index punctuation <comma>
        vector.print %i1 : index punctuation <comma>
        vector.print %got : i32
      }
    }
  }
  return
}
