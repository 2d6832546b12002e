// wrong-result  transform-interpreter / SinkVectorProducerOps on vector.transfer_read
// result 0 differs in 1 of 1 elements, first at [0, 0]: expected 8, got 1
//
// A read of a buffer is moved down to its first use, past a write to that
// buffer. It must give what was there before the write.
//
// passes: --transform-interpreter=entry-point=x86vector_sink_vector_producer_ops
// target: rewrite
// signature: wrong-result SinkVectorProducerOps on vector.transfer_read

// XFAIL: *
// RUN: mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=x86vector_sink_vector_producer_ops \
// RUN:   --symbol-dce --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --convert-bufferization-to-memref --convert-linalg-to-loops \
// RUN:   --lower-vector-mask --lower-vector-multi-reduction \
// RUN:   --convert-vector-to-scf --expand-strided-metadata --lower-affine \
// RUN:   --convert-scf-to-cf --convert-vector-to-llvm --convert-math-to-llvm \
// RUN:   --convert-math-to-libm --finalize-memref-to-llvm \
// RUN:   --convert-index-to-llvm --convert-arith-to-llvm \
// RUN:   --convert-func-to-llvm --convert-cf-to-llvm --convert-ub-to-llvm \
// RUN:   --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: vector<1x1xi32>) -> tensor<1x1xi32> {
  %cst = arith.constant dense<8> : tensor<1x1xi32>
  %c1_i32 = arith.constant 1 : i32
  %alloc = memref.alloc() : memref<1x1xi32>
  bufferization.materialize_in_destination %cst in writable %alloc : (tensor<1x1xi32>, memref<1x1xi32>) -> ()
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %alloc[%c0, %c0], %c1_i32 : memref<1x1xi32>, vector<1x1xi32>
  vector.transfer_write %arg0, %alloc[%c0, %c0] {in_bounds = [true, false]} : vector<1x1xi32>, memref<1x1xi32>
  %1 = tensor.empty() : tensor<1x1xi32>
  %2 = vector.transfer_write %0, %1[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xi32>, tensor<1x1xi32>
  return %2 : tensor<1x1xi32>
}

func.func @main() -> tensor<1x1xi32> {
  %cst = arith.constant dense<1> : vector<1x1xi32>
  %0 = call @kernel(%cst) : (vector<1x1xi32>) -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @x86vector_sink_vector_producer_ops(%root: !transform.any_op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.x86vector.sink_vector_producer_ops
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
  %wants = arith.constant dense<8> : tensor<1x1xi32>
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
