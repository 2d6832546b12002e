//===- Recipe.cpp - What the compiler is asked to do ----------------------===//

#include "ir/case/Recipe.h"

#include "support/process/Subprocess.h"
#include "llvm/ADT/StringExtras.h"

namespace misfold {

static std::string passOptions(const Step &step) {
  return step.script.empty() ? step.options
                             : "entry-point=" + step.entryPoint();
}

std::string Step::pipelineElement() const {
  std::string text;
  for (const std::string &anchor : anchors)
    text += anchor + "(";
  text += pass();
  if (std::string all = passOptions(*this); !all.empty())
    text += "{" + all + "}";
  return text + std::string(anchors.size(), ')');
}

/// Takes "{...}", which may nest, off the front of `text`.
static std::optional<StringRef> consumeOptions(StringRef &text) {
  int depth = 0;
  for (auto [i, c] : llvm::enumerate(text)) {
    depth += int(c == '{') - int(c == '}');
    if (depth == 0) {
      StringRef options = text.slice(1, i);
      text = text.drop_front(i + 1).ltrim();
      return options.trim();
    }
  }
  return std::nullopt;
}

/// Flattens a textual pipeline into steps that each carry their nesting.
static Error parsePipeline(StringRef text, Recipe &recipe) {
  std::vector<std::string> nesting;
  while (!(text = text.ltrim(", \t\r\n")).empty()) {
    if (text.consume_front(")")) {
      if (nesting.empty())
        return makeError("the pipeline has an unmatched ')'");
      nesting.pop_back();
      continue;
    }
    Step step{text.substr(0, text.find_first_of(",(){ \t\r\n")).str()};
    text = text.drop_front(step.name.size()).ltrim();
    if (step.name.empty())
      return makeError("expected the name of a pass before '" + text + "'");
    if (text.consume_front("(")) {
      nesting.push_back(step.name);
      continue;
    }
    if (text.starts_with("{")) {
      std::optional<StringRef> options = consumeOptions(text);
      if (!options)
        return makeError("the options of '" + step.name + "' lack a '}'");
      step.options = options->str();
    }
    bool namesTop = !nesting.empty() && nesting.front() == "builtin.module";
    step.anchors.assign(nesting.begin() + int(namesTop), nesting.end());
    recipe.push_back(std::move(step));
  }
  return nesting.empty() ? Error::success()
                         : makeError("the pipeline lacks a ')'");
}

Expected<Recipe> parseRecipe(StringRef text) {
  Recipe recipe;
  if (!text.ltrim().starts_with("-")) {
    if (Error error = parsePipeline(text, recipe))
      return error;
    return recipe;
  }

  Command words = splitCommand(text);
  for (size_t i = 0; i < words.size(); ++i) {
    StringRef word = words[i];
    if (!word.starts_with("-"))
      return makeError("expected a flag such as --cse, not '" + word + "'");
    auto [name, options] = word.ltrim('-').split('=');
    if (name != "pass-pipeline" && name != "p") {
      recipe.push_back({name.str(), options.str()});
      continue;
    }
    if (options.empty() && i + 1 < words.size())
      options = words[++i];
    if (Error error = parsePipeline(options, recipe))
      return error;
  }
  return recipe;
}

std::string toPipeline(const Recipe &recipe) {
  auto elements = llvm::map_range(recipe, std::mem_fn(&Step::pipelineElement));
  return "builtin.module(" + llvm::join(elements, ",") + ")";
}

Recipe withScriptsRemoved(Recipe recipe) {
  auto last = llvm::find_if(llvm::reverse(recipe), [](const Step &step) {
    return !step.script.empty();
  });
  if (last != recipe.rend())
    recipe.insert(last.base(),
                  {.name = "symbol-dce", .isLowering = last->isLowering});
  return recipe;
}

std::vector<std::string> toArguments(const Recipe &recipe) {
  if (llvm::any_of(recipe, [](auto &step) { return !step.anchors.empty(); }))
    return {"--pass-pipeline=" + toPipeline(recipe)};
  std::vector<std::string> arguments;
  for (const Step &step : recipe) {
    std::string options = passOptions(step);
    arguments.push_back("--" + step.pass() +
                        (options.empty() ? "" : "=" + options));
  }
  return arguments;
}

std::string toString(const Recipe &recipe) {
  return shellCommand(toArguments(recipe));
}

static std::string sequenceStart(StringRef name) {
  return "  transform.named_sequence @" + name.str() +
         "(%root: !transform.any_op) {\n";
}

static constexpr const char *sequenceEnd = "    transform.yield\n  }\n";

void readScripts(Recipe &recipe, StringRef text) {
  StringRef scripts = text.split("\nmodule @scripts attributes").second;
  for (Step &step : recipe) {
    StringRef name = step.options;
    if (step.name != "transform-interpreter" || !step.anchors.empty() ||
        !name.consume_front("entry-point="))
      continue;
    StringRef rest = scripts.split(sequenceStart(name)).second;
    if (!rest.contains(sequenceEnd))
      continue;
    Step read{name.str()};
    for (StringRef line :
         llvm::split(rest.split(sequenceEnd).first.rtrim(), '\n'))
      read.script += line.substr(line.starts_with("    ") ? 4 : 0).str() + "\n";
    auto [stem, number] = name.rsplit('_');
    if (unsigned count = 0; !number.getAsInteger(10, count) && count > 1) {
      read.name = stem;
      read.serial = count - 1;
    }
    step = std::move(read);
  }
}

void numberScripts(Recipe &recipe) {
  llvm::StringMap<unsigned> counts;
  for (Step &step : recipe)
    if (!step.script.empty())
      step.serial = counts[step.name]++;
}

std::string scriptModule(const Recipe &recipe) {
  std::string sequences;
  for (const Step &step : recipe) {
    if (step.script.empty())
      continue;
    sequences += sequenceStart(step.entryPoint());
    for (StringRef line : llvm::split(StringRef(step.script).trim(), '\n'))
      sequences += "    " + line.str() + "\n";
    sequences += sequenceEnd;
  }
  if (sequences.empty())
    return "";
  // The module is private, so that --symbol-dce can remove it after use.
  return "module @scripts attributes {sym_visibility = \"private\", "
         "transform.with_named_sequence} {\n" +
         sequences + "}\n";
}

} // namespace misfold
