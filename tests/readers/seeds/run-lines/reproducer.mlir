// configuration: -pass-pipeline='func.func(cse)'
{-# external_resources: { mlir_reproducer: { pipeline: "m(a{b=\22c\22})" } } #-}
