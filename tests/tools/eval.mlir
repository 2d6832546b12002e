// RUN: misfold eval %s --json | python3 -m json.tool --compact --sort-keys | FileCheck %s

// CHECK: {"results":[{"effects":[],"expectations":[],"function":"main","inputs":[],"outputs":[
// CHECK-SAME: {"shape":[2,1],"type":"tensor<?x1xi8>","values":[-1,2]},
// CHECK-SAME: {"errors":[0,0,0,0],"shape":[4],"type":"tensor<4xf16>","values":[0.5,-0.0,"nan","-inf"]},
// CHECK-SAME: {"shape":[1],"type":"tensor<1xi1>","values":["uninitialised"]},
// CHECK-SAME: {"errors":[8.3{{[0-9]+}}e-07],"shape":[],"type":"f32","values":[2.71828{{[0-9]+}}]}
// CHECK-SAME: ],"reason":"","status":"ok"}]}
func.func @main() -> (tensor<?x1xi8>, tensor<4xf16>, tensor<1xi1>, f32) {
  %a = arith.constant dense<[[255], [2]]> : tensor<2x1xi8>
  %b = tensor.cast %a : tensor<2x1xi8> to tensor<?x1xi8>
  %c = arith.constant dense<[0.5, -0.0, 0x7E00, 0xFC00]> : tensor<4xf16>
  %d = tensor.empty() : tensor<1xi1>
  %one = arith.constant 1.0 : f32
  %e = math.exp %one : f32
  return %b, %c, %d, %e : tensor<?x1xi8>, tensor<4xf16>, tensor<1xi1>, f32
}
