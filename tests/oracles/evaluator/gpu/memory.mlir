// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @round_trip
// CHECK-NEXT: memref<2xi32>: 7 7
func.func @round_trip() -> memref<2xi32> {
  %seven = arith.constant 7 : i32
  %host = memref.alloc() : memref<2xi32>
  %t0 = gpu.wait async
  %device, %t1 = gpu.alloc async [%t0] () : memref<2xi32>
  %t2 = gpu.memset async [%t1] %device, %seven : memref<2xi32>, i32
  %t3 = gpu.memcpy async [%t2] %host, %device : memref<2xi32>, memref<2xi32>
  %t4 = gpu.dealloc async [%t3] %device : memref<2xi32>
  gpu.wait [%t4]
  return %host : memref<2xi32>
}

// CHECK-LABEL: @freed: undefined: {{.*}}the buffer has been freed
func.func @freed() -> memref<2xi32> {
  %device = gpu.alloc host_shared () : memref<2xi32>
  gpu.dealloc %device : memref<2xi32>
  return %device : memref<2xi32>
}
