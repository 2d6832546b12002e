// invalid-ir  iree-codegen-tile-and-distribute-to-workgroups-using-forall-op on linalg.generic
// 'linalg.generic' op inferred input/output operand #1 has shape's dimension #1 to be greater than or equal to 4, but found 1
//
// An output map that reverses a loop is tiled as if it did not. A pass must
// leave valid IR.
//
// target: iree-vmvx
// signature: invalid-ir iree-codegen-tile-and-distribute-to-workgroups-using-forall-op on linalg.*
// function: kernel
// input: dense<[[[[1], [2], [3], [4]], [[5], [6], [7], [8]], [[9], [10], [11], [12]], [[13], [14], [15], [16]]], [[[17], [18], [19], [20]], [[21], [22], [23], [24]], [[25], [26], [27], [28]], [[29], [30], [31], [32]]], [[[33], [34], [35], [36]], [[37], [38], [39], [40]], [[41], [42], [43], [44]], [[45], [46], [47], [48]]], [[[49], [50], [51], [52]], [[53], [54], [55], [56]], [[57], [58], [59], [60]], [[61], [62], [63], [64]]]]> : tensor<4x4x4x1xi16>
// input: dense<[[[1], [2], [3], [4]], [[5], [6], [7], [8]], [[9], [10], [11], [12]], [[13], [14], [15], [16]], [[17], [18], [19], [20]], [[21], [22], [23], [24]], [[25], [26], [27], [28]], [[29], [30], [31], [32]], [[33], [34], [35], [36]], [[37], [38], [39], [40]], [[41], [42], [43], [44]], [[45], [46], [47], [48]], [[49], [50], [51], [52]], [[53], [54], [55], [56]], [[57], [58], [59], [60]], [[61], [62], [63], [64]]]> : tensor<16x4x1xi16>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=vmvx -o /dev/null

func.func @kernel(%arg0: tensor<4x4x4x1xi16>, %arg1: tensor<16x4x1xi16>) -> tensor<16x4x1xi16> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0 * 4 + d1, -d2 + 3, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<4x4x4x1xi16>) outs(%arg1 : tensor<16x4x1xi16>) {
  ^bb0(%in: i16, %out: i16):
    linalg.yield %in : i16
  } -> tensor<16x4x1xi16>
  return %0 : tensor<16x4x1xi16>
}
