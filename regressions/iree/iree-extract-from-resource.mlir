// crash  iree-dispatch-creation-convert-tensor-to-flow
// died of signal 5 (Trace/breakpoint trap)
//
// Valid IR must not crash the compiler. This is an element of a
// `dense_resource` of i1.
//
// target: iree-cpu
// signature: crash iree-dispatch-creation-convert-tensor-to-flow

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic -o /dev/null

module {
  func.func @kernel() -> i1 {
    %cst = arith.constant dense_resource<blob_B7FAC0C4BCB0BD88> : tensor<3x3x5xi1>
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %cst[%c1, %c1, %c1] : tensor<3x3x5xi1>
    return %extracted : i1
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob_B7FAC0C4BCB0BD88: "0x08000000010001000000000101010100000001010101000100010100010001010101010001000000010101010000000101"
    }
  }
#-}
