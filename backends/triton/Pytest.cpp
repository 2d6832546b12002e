//===- Pytest.cpp - A finding as a test of Triton's own -------------------===//

#include "backends/triton/Pytest.h"

#include "backends/PythonLiterals.h"
#include "ir/case/ForeignDialects.h"

using namespace mlir;

namespace misfold {

static std::string dtypeOf(ElementType type) {
  if (type.width == 1)
    return "torch.bool";
  if (type.isFloat() && type.width == 8)
    return type.precision == 4 ? "torch.float8_e4m3fn" : "torch.float8_e5m2";
  StringRef kind = type == ElementType::bf16() ? "bfloat"
                   : type.isFloat()            ? "float"
                                               : "int";
  return formatv("torch.{0}{1}", kind, unsigned(type.width));
}

static constexpr StringLiteral comparison = R"(

def check(tensor, expected):
    """An expected element is a number, a range, or None for any."""
    for position, (got, want) in enumerate(zip(tensor.tolist(), expected)):
        if isinstance(want, tuple):
            assert want[0] <= got <= want[1], position
        elif want is not None:
            assert repr(got) == repr(type(got)(want)), position
)";

static constexpr StringLiteral targetChoice = R"(

def target_for(arch):
    """This GPU, if it runs code for `arch`. From sm_90 on, only that chip does."""
    if not torch.cuda.is_available():
        pytest.skip("this test needs a GPU")
    target = triton.runtime.driver.active.get_current_target()
    if target.backend != "cuda" or not (target.arch == arch or arch < min(target.arch, 90)):
        pytest.skip(f"{target} does not run code for sm_{arch}")
    return target
)";

static constexpr StringLiteral compilation = R"(

def compile_all_stages(file, target, options):
    """triton.compile skips the TTIR passes for a file, so they are run first."""
    backend = make_backend(target)
    context = ir.context()
    module = IRSource(str(file), context, backend).module
    module.context = context
    arch = int(options["arch"].removeprefix("sm"))
    module = backend.make_ttir(module, {}, backend.parse_options(options), arch)
    file.write_text(module.str_nodebug())
    return triton.compile(str(file), target=target, options=options)
)";

std::string pytestFor(const Case &testCase, StringRef text,
                      const TritonOptions &options, const Tensors *expected) {
  std::string test;
  llvm::raw_string_ostream os(test);
  os << (expected ? "from math import inf, nan\n\nimport pytest\nimport torch\n"
                  : "")
     << "import triton\nfrom triton._C.libtriton import ir\n"
        "from triton.backends.compiler import GPUTarget\n"
        "from triton.compiler import IRSource, make_backend\n"
     << "\nIR = " << pythonStringOf(text) << "\n"
     << compilation << (expected ? comparison : "")
     << (expected ? targetChoice : "") << "\n\ndef test_kernel(tmp_path):\n"
     << "    file = tmp_path / \"kernel.ttir\"\n    file.write_text(IR)\n"
     << formatv("    options = {{\"arch\": \"sm{0}\", \"num_warps\": {1}, "
                "\"num_stages\": {2}, \"enable_fp_fusion\": {3}}\n",
                options.arch, options.warps, options.stages,
                options.fusesFloats ? "True" : "False")
     << formatv(expected ? "    target = target_for({0})\n"
                         : "    target = GPUTarget(\"cuda\", {0}, 32)\n",
                options.arch)
     << "    kernel = compile_all_stages(file, target, options)\n";
  if (!expected)
    return test + "    assert kernel.asm[\"ptx\"]\n";

  FunctionOpInterface kernel = testCase.function();
  os << "    arguments = [\n";
  for (auto [type, value] :
       llvm::zip_equal(kernel.getArgumentTypes(), testCase.inputSets.front()))
    if (holdsPointers(type))
      os << formatv("        torch.tensor({0}, dtype={1}, device=\"cuda\"),\n",
                    pythonListOf(value), dtypeOf(value.type));
    else
      os << "        " << pythonNumberOf(value.type, value.elements[0])
         << ",\n";
  std::array<int64_t, 3> grid = gridOf(kernel);
  os << formatv("    ]\n    kernel[({0}, {1}, {2})](*arguments)\n", grid[0],
                grid[1], grid[2]);
  for (const Tensor &output : *expected)
    os << formatv("    check(arguments[{0}], {1})\n",
                  StringRef(output.name).split(' ').second,
                  pythonListOf(output));
  return test;
}

} // namespace misfold
