// RUN: mlir-opt %s -split-input-file -allow-unregistered-dialect \
// RUN:   -pass-pipeline='builtin.module(plant{fault=swap})' | FileCheck %s

func.func @in_a_result(%a: tensor<?x?xi32>, %n: index, %k: i32) -> tensor<?x2x?xi32> {
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %a, %c1 : tensor<?x?xi32>
  %e = tensor.expand_shape %a [[0, 1], [2]] output_shape [%n, 2, %columns]
      : tensor<?x?xi32> into tensor<?x2x?xi32>
  %s = tensor.splat %k[%n, %columns] : tensor<?x2x?xi32>
  %r = arith.subi %e, %s : tensor<?x2x?xi32>
  return %r : tensor<?x2x?xi32>
}

// -----

func.func @in_a_buffer(%m: memref<?xi32, strided<[?], offset: ?>>, %i: index, %k: i32) {
  %x = memref.load %m[%i] : memref<?xi32, strided<[?], offset: ?>>
  %y = arith.subi %x, %k : i32
  memref.store %y, %m[%i] : memref<?xi32, strided<[?], offset: ?>>
  return
}

// -----

func.func @broken( {

// -----

func.func private @use(vector<2xi16>)
func.func @in_a_call(%a: vector<2xi16>, %b: vector<2xi16>) {
  %r = arith.subi %a, %b : vector<2xi16>
  call @use(%r) : (vector<2xi16>) -> ()
  return
}

func.func @in_an_unknown_op(%a: i8) {
  %b = "some.value"() : () -> i8
  %r = arith.subi %a, %b : i8
  "some.use"(%r) : (i8) -> ()
  return
}

func.func private @unranked(%a: tensor<*xf32>) -> tensor<*xf32> {
  %b = tensor.cast %a : tensor<*xf32> to tensor<3x?xf32>
  %c = tensor.cast %b : tensor<3x?xf32> to tensor<*xf32>
  return %c : tensor<*xf32>
}

func.func @never_defined(%a: tensor<2xi32>) -> i32 {
  %c5 = arith.constant 5 : index
  %x = tensor.extract %a[%c5] : tensor<2xi32>
  return %x : i32
}
