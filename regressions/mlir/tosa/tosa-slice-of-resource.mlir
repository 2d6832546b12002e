// crash  canonicalize / fold on tosa.slice
// died of signal 5 (Trace/breakpoint trap): ElementsAttr does not provide iteration facilities for type `mlir::Attribute`, see attribute: dense_resource<blob> : tensor<2xf32>
//
// A fold must not crash on valid IR. It reads one element of the constant, and
// assumes that every kind of constant can be read in that way.
//
// passes: --canonicalize
// target: rewrite
// signature: crash fold on tosa.slice
// symptom: crash tosa-layerwise-constant-fold
// features: tosa.concat tosa.slice

// XFAIL: *
// RUN: mlir-opt %s --canonicalize

func.func @kernel() -> tensor<1xf32> {
  %0 = "tosa.const"() <{values = dense_resource<blob> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = tosa.const_shape  {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %2 = tosa.slice %0, %1, %1 : (tensor<2xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xf32>
  return %2 : tensor<1xf32>
}

func.func @main() -> tensor<1xf32> {
  %0 = call @kernel() : () -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

{-#
  dialect_resources: {
    builtin: {
      "blob": "0x040000000000803F00000040"
    }
  }
#-}
