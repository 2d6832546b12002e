// crash  iree-linalg-ext-to-loops
// died of signal 11 (Segmentation fault)
//
// A pack with no tiles. Valid IR must not crash the compiler.
//
// target: iree-vmvx
// signature: crash iree-linalg-ext-to-loops
// function: kernel
// input: dense<1> : tensor<1xi8>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<1xi8>) -> tensor<1xi8> {
  %pack = linalg.pack %arg0 inner_dims_pos = [] inner_tiles = [] into %arg0 : tensor<1xi8> -> tensor<1xi8>
  return %pack : tensor<1xi8>
}
