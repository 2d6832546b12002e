// RUN: misfold eval %s --allow-flush | FileCheck %s

// The integer exponent must not be flushed, although its bits, read as a float,
// would be subnormal.
// CHECK: f32: [7.99{{[0-9]*}}, 8.00{{[0-9]*}}]
func.func @main() -> f32 {
  %base = arith.constant 2.0 : f32
  %exponent = arith.constant 3 : i32
  %0 = math.fpowi %base, %exponent : f32, i32
  return %0 : f32
}
