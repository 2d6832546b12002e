// RUN: misfold eval %s --function masked --input '[1, 2, 3]' --input '[0, 0, 0, 0]' \
// RUN:   | FileCheck %s --check-prefix=MASKED
// RUN: %exits 3 misfold eval %s --function masked --input '[1, 2]' --input '[0, 0, 0, 0]' \
// RUN:   | FileCheck %s --check-prefix=PAST
// RUN: misfold eval %s --function tiles --input '[0, 0, 0, 0]' | FileCheck %s --check-prefix=TILES
// RUN: misfold eval %s --function grid --input '[9, 9, 9, 9]' | FileCheck %s --check-prefix=GRID
// RUN: misfold eval %s --function floats --input '[0]' | FileCheck %s --check-prefix=FLOATS
// RUN: misfold eval %s --function hint --input '[9]' --input 8
// RUN: %exits 3 misfold eval %s --function hint --input '[9]' --input 6 | FileCheck %s --check-prefix=HINT
// RUN: %exits 3 misfold eval %s --function swap --input '[1, 2]' | FileCheck %s --check-prefix=SWAP
// RUN: %exits 3 misfold eval %s --function race --input '[9]' | FileCheck %s --check-prefix=RACE

// MASKED: argument 1, 4xi32: 1 2 3 3{{$}}
// PAST: undefined: tt.load
tt.func @masked(%in: !tt.ptr<i32>, %out: !tt.ptr<i32>) {
  %three = arith.constant dense<3> : tensor<4xi32>
  %0 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %mask = arith.cmpi slt, %0, %three : tensor<4xi32>
  %1 = "tt.splat"(%in) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
  %2 = "tt.addptr"(%1, %0) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
  %3 = "tt.load"(%2, %mask, %three) : (tensor<4x!tt.ptr<i32>>, tensor<4xi1>, tensor<4xi32>) -> tensor<4xi32>
  %4 = "tt.splat"(%out) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
  %5 = "tt.addptr"(%4, %0) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
  "tt.store"(%5, %3) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
  tt.return
}

// The gather gives [[10, 2, 30, 4], [1, 2, 3, 40]], whose columns sum to
// [11, 4, 33, 44]. The scan adds those up from the end.
// TILES: argument 0, 4xi32: 92 81 77 44{{$}}
tt.func @tiles(%out: !tt.ptr<i32>) {
  %source = arith.constant dense<[[1, 2, 3, 4], [10, 20, 30, 40]]> : tensor<2x4xi32>
  %indices = arith.constant dense<[[1, 0, 1, 0], [0, 0, 0, 1]]> : tensor<2x4xi32>
  %0 = "tt.gather"(%source, %indices) <{axis = 0 : i32}> : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
  %1 = "tt.trans"(%0) <{order = array<i32: 1, 0>}> : (tensor<2x4xi32>) -> tensor<4x2xi32>
  %2 = "tt.reduce"(%1) <{axis = 1 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    "tt.reduce.return"(%sum) : (i32) -> ()
  }) : (tensor<4x2xi32>) -> tensor<4xi32>
  %3 = "tt.scan"(%2) <{axis = 0 : i32, reverse = true}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    "tt.scan.return"(%sum) : (i32) -> ()
  }) : (tensor<4xi32>) -> tensor<4xi32>
  %4 = "tt.make_range"() <{start = 0 : i32, end = 4 : i32}> : () -> tensor<4xi32>
  %5 = "tt.splat"(%out) : (!tt.ptr<i32>) -> tensor<4x!tt.ptr<i32>>
  %6 = "tt.addptr"(%5, %4) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> tensor<4x!tt.ptr<i32>>
  "tt.store"(%6, %3) : (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) -> ()
  tt.return
}

// In any order, 2^24 + 1 + 1 + 2 is near 2^24 + 4.
// FLOATS: argument 0, 1xf32: [167772{{[01][0-9]}}, 167772{{[23][0-9]}}]{{$}}
tt.func @floats(%out: !tt.ptr<f32>) {
  %terms = arith.constant dense<[16777216.0, 1.0, 1.0, 2.0]> : tensor<4xf32>
  %0 = "tt.reduce"(%terms) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    "tt.reduce.return"(%sum) : (f32) -> ()
  }) : (tensor<4xf32>) -> f32
  "tt.store"(%out, %0) : (!tt.ptr<f32>, f32) -> ()
  tt.return
}

// GRID: argument 0, 4xi32: 0 1 2 9{{$}}
tt.func @grid(%out: !tt.ptr<i32>) attributes {misfold.grid = array<i64: 1, 3>} {
  %0 = "tt.get_program_id"() <{axis = 1 : i32}> : () -> i32
  %1 = "tt.addptr"(%out, %0) : (!tt.ptr<i32>, i32) -> !tt.ptr<i32>
  "tt.store"(%1, %0) : (!tt.ptr<i32>, i32) -> ()
  tt.return
}

// RACE: undefined: tt.store: races with another program
tt.func @race(%out: !tt.ptr<i32>) attributes {misfold.grid = array<i64: 2>} {
  %0 = "tt.get_program_id"() <{axis = 0 : i32}> : () -> i32
  "tt.store"(%out, %0) : (!tt.ptr<i32>, i32) -> ()
  tt.return
}

// HINT: undefined: arith.addi: {{.*}}tt.divisibility
tt.func @hint(%out: !tt.ptr<i32>, %n: i32) {
  %0 = arith.addi %n, %n {tt.divisibility = dense<8> : tensor<1xi32>} : i32
  "tt.store"(%out, %0) : (!tt.ptr<i32>, i32) -> ()
  tt.return
}

// SWAP: inconclusive: tt.store: stores to an address that another tensor element was loaded from
tt.func @swap(%buffer: !tt.ptr<i32>) {
  %up = arith.constant dense<[0, 1]> : tensor<2xi32>
  %down = arith.constant dense<[1, 0]> : tensor<2xi32>
  %base = "tt.splat"(%buffer) : (!tt.ptr<i32>) -> tensor<2x!tt.ptr<i32>>
  %from = "tt.addptr"(%base, %down) : (tensor<2x!tt.ptr<i32>>, tensor<2xi32>) -> tensor<2x!tt.ptr<i32>>
  %to = "tt.addptr"(%base, %up) : (tensor<2x!tt.ptr<i32>>, tensor<2xi32>) -> tensor<2x!tt.ptr<i32>>
  %0 = "tt.load"(%from) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<2x!tt.ptr<i32>>) -> tensor<2xi32>
  "tt.store"(%to, %0) : (tensor<2x!tt.ptr<i32>>, tensor<2xi32>) -> ()
  tt.return
}
