// RUN: misfold eval %s | FileCheck %s --match-full-lines

// These loops give their trip count and the last induction value.
// CHECK-LABEL: @half_open
// CHECK-NEXT: index: 3
// CHECK-NEXT: index: 3
func.func @half_open() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant -3 : index
  %ub = arith.constant 6 : index
  %step = arith.constant 3 : index
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, index) {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @no_trips
// CHECK-NEXT: index: 0
// CHECK-NEXT: index: 5
func.func @no_trips() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant 5 : index
  %ub = arith.constant 2 : index
  %step = arith.constant 1 : index
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, index) {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @signed
// CHECK-NEXT: index: 0
// CHECK-NEXT: i8: 100
func.func @signed() -> (index, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant 100 : i8
  %ub = arith.constant -126 : i8
  %step = arith.constant 10 : i8
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, i8) : i8 {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, i8
  }
  return %r#0, %r#1 : index, i8
}

// CHECK-LABEL: @unsigned
// CHECK-NEXT: index: 3
// CHECK-NEXT: i8: -126
func.func @unsigned() -> (index, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant 110 : i8
  %ub = arith.constant -116 : i8
  %step = arith.constant 10 : i8
  %r:2 = scf.for unsigned %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, i8) : i8 {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, i8
  }
  return %r#0, %r#1 : index, i8
}

// CHECK-LABEL: @wide_range
// CHECK-NEXT: index: 4
// CHECK-NEXT: i8: 50
func.func @wide_range() -> (index, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant -100 : i8
  %ub = arith.constant 100 : i8
  %step = arith.constant 50 : i8
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, i8) : i8 {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, i8
  }
  return %r#0, %r#1 : index, i8
}

// The op's definition gives two iterations, but after lowering the induction
// variable wraps around. The evaluator treats this as undefined.
// CHECK-LABEL: @step_past_the_limit: undefined: {{.+}}
func.func @step_past_the_limit() -> (index, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant 100 : i8
  %ub = arith.constant 127 : i8
  %step = arith.constant 20 : i8
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, i8) : i8 {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, i8
  }
  return %r#0, %r#1 : index, i8
}

// CHECK-LABEL: @zero_step: undefined: {{.+}}
func.func @zero_step() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant 0 : index
  %ub = arith.constant 4 : index
  %step = arith.constant 0 : index
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, index) {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @negative_step: undefined: {{.+}}
func.func @negative_step() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lb = arith.constant 4 : index
  %ub = arith.constant 0 : index
  %step = arith.constant -1 : index
  %r:2 = scf.for %i = %lb to %ub step %step iter_args(%n = %c0, %last = %lb) -> (index, index) {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @swaps_in_parallel
// CHECK-NEXT: index: 7
// CHECK-NEXT: index: 5
func.func @swaps_in_parallel() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %c5, %b = %c7) -> (index, index) {
    scf.yield %b, %a : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @carries_a_tensor
// CHECK-NEXT: tensor<3xindex>: 0 9 2
// CHECK-NEXT: tensor<3xindex>: 9 9 9
func.func @carries_a_tensor() -> (tensor<3xindex>, tensor<3xindex>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<9> : tensor<3xindex>
  %r = scf.for %i = %c0 to %c3 step %c2 iter_args(%a = %t) -> tensor<3xindex> {
    %b = tensor.insert %i into %a[%i] : tensor<3xindex>
    scf.yield %b : tensor<3xindex>
  }
  return %r, %t : tensor<3xindex>, tensor<3xindex>
}

// CHECK-LABEL: @poison_bound: undefined: {{.+}}
func.func @poison_bound() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = ub.poison : index
  scf.for %i = %c0 to %p step %c1 {
  }
  return %c0 : index
}

// CHECK-LABEL: @step_is_always_signed: undefined: scf.for: the step is not positive
func.func @step_is_always_signed() -> i8 {
  %lb = arith.constant 0 : i8
  %ub = arith.constant 100 : i8
  %step = arith.constant -116 : i8
  scf.for unsigned %i = %lb to %ub step %step : i8 {
  }
  return %lb : i8
}
