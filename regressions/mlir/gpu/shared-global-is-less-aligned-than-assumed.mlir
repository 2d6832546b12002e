// crash convert-vector-to-llvm to compiled-code on under-aligned variable
// misaligned: an access of 16 bytes is at byte 0 of a shared buffer of 32
//
// LLVM takes a global of over 16 bytes with no alignment to be aligned to 16, and
// stores to it with `st.shared.v4.b32`. But the PTX declares it with `.align 2`, and the
// PTX ISA requires every access to be aligned to its size. Enzyme-JAX has met this on
// a GPU: see its pull request 2873.
//
// target: gpu
// signature: crash gpu compiled-code on under-aligned variable

// XFAIL: *
// REQUIRES: misfold
// RUN: misfold check %s --target=gpu --device=emulated

func.func @kernel(%x: memref<16xf16>, %out: memref<2xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %small = memref.get_global @small : memref<2xf16, 3>
    %large = memref.get_global @large : memref<16xf16, 3>
    %first = memref.load %x[%c0] : memref<16xf16>
    memref.store %first, %small[%c0] : memref<2xf16, 3>
    %all = vector.load %x[%c0] : memref<16xf16>, vector<8xf16>
    vector.store %all, %large[%c0] : memref<16xf16, 3>, vector<8xf16>
    gpu.barrier
    %a = memref.load %small[%c0] : memref<2xf16, 3>
    %b = memref.load %large[%c1] : memref<16xf16, 3>
    memref.store %a, %out[%c0] : memref<2xf16>
    memref.store %b, %out[%c1] : memref<2xf16>
    gpu.terminator
  }
  return
}
memref.global "private" @small : memref<2xf16, 3>
memref.global "private" @large : memref<16xf16, 3>
