// RUN: misfold eval %s --function dot --input '[1, 2, 3, 4]' | FileCheck %s --check-prefix=EXACT
// RUN: misfold eval %s --function dot --input '[1.0001, 0, 0, 0]' | FileCheck %s --check-prefix=TF32
// RUN: sed 's/inputPrecision = 0/inputPrecision = 2/' %s > %t.mlir
// RUN: misfold eval %t.mlir --function dot --input '[1.0001, 0, 0, 0]' | FileCheck %s --check-prefix=IEEE
// RUN: misfold eval %s --function count --input '[5]' | FileCheck %s --check-prefix=COUNT
// RUN: %exits 3 misfold eval %s --function tickets --input '[5]' --input '[0, 0]' \
// RUN:   | FileCheck %s --check-prefix=TICKETS
// RUN: misfold eval %s --function hints --input '[0, 0, 0, 0]' --input 2 | FileCheck %s --check-prefix=HINTS
// RUN: %exits 3 misfold eval %s --function hints --input '[0, 0, 0, 0]' --input 1 | grep 'not a multiple'
// RUN: %exits 3 misfold eval %s --function hints --input '[0, 0, 0, 0]' --input 3 | grep 'its tt.contiguity'
// RUN: misfold eval %s --function calls --input '[1, 2, 3, 4]' | FileCheck %s --check-prefix=CALLS
// A name that a runtime library may have is changed, in the calls too.
// RUN: sed 's/@add/@__add/' %s | misfold check - --function calls --target rewrite --passes=--cse
// RUN: misfold eval %s --function bias --input '[0, 0, 0, 0]' | FileCheck %s --check-prefix=BIAS
// RUN: misfold eval %s --function cancel --input '[0, 0, 0, 0]' | FileCheck %s --check-prefix=CANCEL

!pointers = tensor<4x!tt.ptr<f32>>

// A matrix is replaced by its square.
// EXACT: argument 0, 4xf32: 7 10 15 22{{$}}
// TF32: argument 0, 4xf32: [1, 1.00195{{[0-9]*}}]
// IEEE: argument 0, 4xf32: [1.0002{{[0-9]*}}, 1.0002{{[0-9]*}}]
tt.func @dot(%x: !tt.ptr<f32>) {
  %zeros = arith.constant dense<0.0> : tensor<2x2xf32>
  %0 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %1 = "tt.splat"(%x) : (!tt.ptr<f32>) -> !pointers
  %2 = "tt.addptr"(%1, %0) : (!pointers, tensor<4xi32>) -> !pointers
  %3 = "tt.load"(%2) : (!pointers) -> tensor<4xf32>
  %a = "tt.reshape"(%3) : (tensor<4xf32>) -> tensor<2x2xf32>
  %d = "tt.dot"(%a, %a, %zeros) <{inputPrecision = 0 : i32}> : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = "tt.reshape"(%d) : (tensor<2x2xf32>) -> tensor<4xf32>
  "tt.store"(%2, %4) : (!pointers, tensor<4xf32>) -> ()
  tt.return
}

// COUNT: argument 0, 1xi32: 8{{$}}
tt.func @count(%total: !tt.ptr<i32>) attributes {misfold.grid = array<i64: 3>} {
  %id = "tt.get_program_id"() <{axis = 0 : i32}> : () -> i32
  %old = "tt.atomic_rmw"(%total, %id) <{atomic_rmw_op = 4 : i32}> : (!tt.ptr<i32>, i32) -> i32
  tt.return
}

// TICKETS: inconclusive: tt.atomic_rmw: the result may depend on the order
tt.func @tickets(%next: !tt.ptr<i32>, %out: !tt.ptr<i32>) attributes {misfold.grid = array<i64: 2>} {
  %one = arith.constant 1 : i32
  %id = "tt.get_program_id"() <{axis = 0 : i32}> : () -> i32
  %old = "tt.atomic_rmw"(%next, %one) <{atomic_rmw_op = 4 : i32}> : (!tt.ptr<i32>, i32) -> i32
  %own = "tt.addptr"(%out, %id) : (!tt.ptr<i32>, i32) -> !tt.ptr<i32>
  "tt.store"(%own, %old) : (!tt.ptr<i32>, i32) -> ()
  tt.return
}

// The first hint is wrong for 3, which gives 0 1 2 0. The second is wrong for 1.
// HINTS: argument 0, 4xi32: 2 3 2 3{{$}}
tt.func @hints(%out: !tt.ptr<i32>, %n: i32) {
  %two = arith.constant dense<2> : tensor<4xi32>
  %0 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %1 = "tt.splat"(%n) : (i32) -> tensor<4xi32>
  %period = arith.maxsi %1, %two : tensor<4xi32>
  %2 = arith.remsi %0, %period {tt.contiguity = dense<2> : tensor<1xi32>} : tensor<4xi32>
  %3 = arith.addi %2, %1 {tt.divisibility = dense<2> : tensor<1xi32>} : tensor<4xi32>
  %4 = "tt.splat"(%out) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
  %5 = "tt.addptr"(%4, %0) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
  "tt.store"(%5, %3) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
  tt.return
}

tt.func private @add(%a: f32, %b: f32) -> f32 {
  %sum = arith.addf %a, %b : f32
  tt.return %sum : f32
}

// CALLS: argument 0, 4xf32: 20 2 3 4{{$}}
tt.func @calls(%x: !tt.ptr<f32>) {
  %0 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %1 = "tt.splat"(%x) : (!tt.ptr<f32>) -> !pointers
  %2 = "tt.addptr"(%1, %0) : (!pointers, tensor<4xi32>) -> !pointers
  %3 = "tt.load"(%2) : (!pointers) -> tensor<4xf32>
  %sum = "tt.reduce"(%3) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %c = "tt.call"(%a, %b) <{callee = @add}> : (f32, f32) -> f32
    "tt.reduce.return"(%c) : (f32) -> ()
  }) : (tensor<4xf32>) -> f32
  %twice = "tt.call"(%sum, %sum) <{callee = @add}> : (f32, f32) -> f32
  "ttg.barrier"() : () -> ()
  "tt.store"(%x, %twice) : (!tt.ptr<f32>, f32) -> ()
  tt.return
}

// Triton folds a loop of one iteration, and then makes the bias the dot's accumulator.
// BIAS: argument 0, 4xf32: [0.99999{{[0-9]*}}, 1.00000{{[0-9]*}}]
tt.func @bias(%x: !tt.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0.0> : tensor<2x2xf32>
  %ones = arith.constant dense<1.0> : tensor<2x2xf32>
  %d = scf.for %i = %c0 to %c1 step %c1 iter_args(%sum = %zeros) -> tensor<2x2xf32> {
    %next = "tt.dot"(%zeros, %zeros, %sum) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    scf.yield %next : tensor<2x2xf32>
  }
  %biased = arith.addf %d, %ones : tensor<2x2xf32>
  %0 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %1 = "tt.splat"(%x) : (!tt.ptr<f32>) -> !pointers
  %2 = "tt.addptr"(%1, %0) : (!pointers, tensor<4xi32>) -> !pointers
  %3 = "tt.reshape"(%biased) : (tensor<2x2xf32>) -> tensor<4xf32>
  "tt.store"(%2, %3) : (!pointers, tensor<4xf32>) -> ()
  tt.return
}

// The products add up to exactly 0. As the accumulator, a small bias may still be truncated beside them.
// CANCEL: argument 0, 4xf32: [-{{[0-9.e-]*}}, {{[0-9.e-]*}}]
tt.func @cancel(%x: !tt.ptr<f32>) {
  %zeros = arith.constant dense<0.0> : tensor<2x2xf32>
  %a = arith.constant dense<[[1.0, -1.0], [1.0, -1.0]]> : tensor<2x2xf32>
  %b = arith.constant dense<1.0> : tensor<2x2xf32>
  %bias = arith.constant dense<1.0e-9> : tensor<2x2xf32>
  %d = "tt.dot"(%a, %b, %zeros) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %biased = arith.addf %d, %bias : tensor<2x2xf32>
  %0 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %1 = "tt.splat"(%x) : (!tt.ptr<f32>) -> !pointers
  %2 = "tt.addptr"(%1, %0) : (!pointers, tensor<4xi32>) -> !pointers
  %3 = "tt.reshape"(%biased) : (tensor<2x2xf32>) -> tensor<4xf32>
  "tt.store"(%2, %3) : (!pointers, tensor<4xf32>) -> ()
  tt.return
}
