// RUN: misfold eval %s | FileCheck %s --match-full-lines

ml_program.global private mutable @state(dense<[1, 2]> : tensor<2xi32>) : tensor<2xi32>
ml_program.global private @step(dense_resource<step> : tensor<2xi32>) : tensor<2xi32>

// A load keeps the value that it saw.
// CHECK-LABEL: @main
// CHECK-NEXT: tensor<2xi32>: 1 2
// CHECK-NEXT: global @state, 2xi32: 11 22
func.func @main() -> tensor<2xi32> {
  %before = ml_program.global_load @state : tensor<2xi32>
  %step = ml_program.global_load_const @step : tensor<2xi32>
  %after = arith.addi %before, %step : tensor<2xi32>
  ml_program.global_store @state = %after : tensor<2xi32>
  return %before : tensor<2xi32>
}

{-#
  dialect_resources: { builtin: { step: "0x040000000A00000014000000" } }
#-}
