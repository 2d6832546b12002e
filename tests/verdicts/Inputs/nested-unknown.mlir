// RUN: mlir-opt %s --allow-unregistered-dialect --canonicalize
func.func @f(%y: i32) -> i32 {
  "foo.region"() ({
    %b = arith.subi %y, %y : i32
    "foo.use"(%b) : (i32) -> ()
    "foo.yield"() : () -> ()
  }) : () -> ()
  return %y : i32
}
