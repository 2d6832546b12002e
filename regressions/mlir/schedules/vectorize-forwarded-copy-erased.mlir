// wrong-result  transform-interpreter / vectorize_and_forward_copies
// result 1 differs in 1 of 1 elements, first at [0]: expected 1, got uninitialised
//
// A read may take the source of a copy in place of its target, but the copy
// must stay while its target has other uses. Here that buffer is returned, and
// the copy into it is erased.
//
// passes: --transform-interpreter=entry-point=vectorize_and_forward_copies
// target: rewrite
// signature: wrong-result vectorize_and_forward_copies
// symptom: crash LinalgCopyVTRForwardingPattern on vector.transfer_read
// features: elementwise scf.forall tensor.concat tensor.insert_slice tensor.pad tensor.parallel_insert_slice vector.extract vector.interleave vector.transfer_read vector.transfer_write

// XFAIL: *
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 \
// RUN:   mlir-opt %s \
// RUN:   --transform-interpreter=entry-point=vectorize_and_forward_copies \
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

memref.global "private" constant @input : memref<1xi32> = dense<1>

func.func @kernel(%arg0: memref<1xi32>) -> (i32, memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c7_i32 = arith.constant 7 : i32
  %alloc = memref.alloc() : memref<1xi32>
  %subview = memref.subview %alloc[0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1]>>
  memref.copy %arg0, %subview : memref<1xi32> to memref<1xi32, strided<[1]>>
  %0 = vector.transfer_read %alloc[%c0], %c7_i32 : memref<1xi32>, vector<1xi32>
  %1 = vector.reduction <add>, %0 : vector<1xi32> into i32
  return %1, %alloc : i32, memref<1xi32>
}

func.func @main() -> (i32, memref<1xi32>, memref<1xi32>) {
  %alloc = memref.alloc() : memref<1xi32>
  %0 = memref.get_global @input : memref<1xi32>
  memref.copy %0, %alloc : memref<1xi32> to memref<1xi32>
  %1:2 = call @kernel(%alloc) : (memref<1xi32>) -> (i32, memref<1xi32>)
  return %1#0, %1#1, %alloc : i32, memref<1xi32>, memref<1xi32>
}

module @scripts attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @vectorize_and_forward_copies(%root: !transform.any_op) {
    %every_op = transform.structured.match ops{["func.func", "builtin.module"]} in %root : (!transform.any_op) -> !transform.any_op
    %op, %after_op = transform.split_handle %every_op {overflow_result = 1} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new = transform.structured.vectorize_children_and_apply_patterns %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:3 = call @main() : () -> (i32, memref<1xi32>, memref<1xi32>)
  call @check0(%results#0) : (i32) -> ()
  call @check1(%results#1) : (memref<1xi32>) -> ()
  call @check2(%results#2) : (memref<1xi32>) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: i32) {
  %wants = arith.constant dense<1> : tensor<i32>
  %results = tensor.from_elements %result : tensor<i32>
  %got = tensor.extract %results[] : tensor<i32>
  %want = tensor.extract %wants[] : tensor<i32>
  %same = arith.cmpi eq, %got, %want : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : i32
  }
  return
}

func.func @check1(%result: memref<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 1 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}

func.func @check2(%result: memref<1xi32>) {
  %wants = arith.constant dense<1> : tensor<1xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size0 = arith.constant 1 : index
  scf.for %i0 = %c0 to %size0 step %c1 {
    %got = memref.load %result[%i0] : memref<1xi32>
    %want = tensor.extract %wants[%i0] : tensor<1xi32>
    %same = arith.cmpi eq, %got, %want : i32
    scf.if %same {} else {
      vector.print str "mismatch in result 2 (position, then value): "
      vector.print %i0 : index punctuation <comma>
      vector.print %got : i32
    }
  }
  return
}
