//===- Config.cpp - Reads flags from misfold.toml -------------------------===//

#include "tools/Config.h"

#include "backends/Targets.h"
#include "campaign/nightly/Nightly.h"
#include "support/io/Files.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

#include <toml++/toml.h>

namespace misfold {

namespace {
struct Key {
  std::string name;
  /// The commands that use the key: only `nightly` and `bisect`, `fuzz` too,
  /// `gate` too, or all that have the flag.
  enum Scope : uint8_t { Nightly, Fuzz, Gate, All } scope;
  enum Kind : uint8_t {
    Plain,
    /// A path, relative to the folder of the TOML file.
    Path,
    /// A Path if it contains a slash, and otherwise a name to look up on PATH.
    Program,
  } kind = Plain;
};
} // namespace

static const std::vector<Key> &allKeys() {
  static const std::vector<Key> keys = [] {
    std::vector<Key> all = {
        {"allow-contraction", Key::All},
        {"allow-excess-precision", Key::All},
        {"allow-flush", Key::All},
        {"allow-overflow", Key::All},
        {"baseline", Key::All, Key::Path},
        {"corpus", Key::Gate, Key::Path},
        {"definitions", Key::All, Key::Path},
        {"device", Key::Nightly},
        {"family", Key::Gate},
        {"jobs", Key::All},
        {"kernel", Key::Nightly},
        {"kernel-files", Key::Nightly, Key::Path},
        {"known", Key::All, Key::Path},
        {"load-dialect-plugin", Key::All, Key::Path},
        {"load-pass-plugin", Key::All, Key::Path},
        {"machine", Key::Nightly},
        {"math-ulps", Key::All},
        {"min-effect", Key::Nightly},
        {"mix-passes", Key::Gate},
        {"no-bench", Key::Nightly},
        {"no-corpus", Key::Gate},
        {"no-feedback", Key::Gate},
        {"no-known", Key::All},
        {"opt-tool", Key::All, Key::Program},
        {"passes", Key::Gate},
        {"recipe", Key::Nightly},
        {"reference-passes", Key::All},
        {"require", Key::Nightly},
        {"samples", Key::Nightly},
        {"target", Key::Gate},
        {"time", Key::Fuzz},
        {"timeout", Key::Gate},
        {"toolchain", Key::All, Key::Path},
        {"verbose", Key::Gate},
    };
    for (const Project *project : allProjects())
      if (project->checkFlags)
        all.push_back({project->flagsName(), Key::Nightly});
    std::ranges::sort(all, {}, &Key::name);
    return all;
  }();
  return keys;
}

static std::string explainUnknown(StringRef name) {
  auto distance = [&](const Key &key) { return name.edit_distance(key.name); };
  const Key &nearest = *std::ranges::min_element(allKeys(), {}, distance);
  return "unknown key '" + name.str() + "'; " +
         (distance(nearest) <= 3
              ? "did you mean '" + nearest.name + "'?"
              : "the keys are " + llvm::join(llvm::map_range(allKeys(),
                                                             [](auto &key) {
                                                               return key.name;
                                                             }),
                                             ", "));
}

/// Converts a TOML value to the text that would follow the flag.
static Expected<std::string> wordOf(const toml::node &node, const Key &key,
                                    const CLI::Option &flag, StringRef folder) {
  if (flag.get_expected_min() == 0) {
    if (!node.is_boolean())
      return makeError("expected true or false");
    return node.value_or(false) ? "true" : "false";
  }
  if (node.is_integer() || node.is_floating_point())
    return formatv("{0}", json::Value(node.value_or(0.0)));
  if (!node.is_string())
    return makeError("expected a string or a number");
  std::string text = node.value_or("");
  bool isPath = key.kind == Key::Path ||
                (key.kind == Key::Program && StringRef(text).contains('/'));
  return isPath && !folder.empty() && llvm::sys::path::is_relative(text)
             ? folder.str() + "/" + text
             : text;
}

static Expected<std::vector<std::string>> wordsOf(const toml::node &node,
                                                  const Key &key,
                                                  const CLI::Option &flag,
                                                  StringRef folder) {
  std::vector<const toml::node *> nodes = {&node};
  if (const toml::array *list = node.as_array()) {
    if (!flag.get_trigger_on_parse() && flag.get_expected_max() <= 1)
      return makeError("expected one value, and no list");
    nodes.clear();
    for (const toml::node &element : *list)
      nodes.push_back(&element);
  }
  std::vector<std::string> words;
  for (const toml::node *each : nodes)
    if (Error error =
            wordOf(*each, key, flag, folder).moveInto(words.emplace_back()))
      return error;
  return words;
}

static bool isOverridden(const CLI::Option &flag) {
  return !flag.empty() ||
         llvm::any_of(flag.get_excludes(),
                      [](const CLI::Option *other) { return !other->empty(); });
}

/// Passes `words` to `flag`. Throws CLI::Error for a bad value.
static void give(CLI::Option &flag, ArrayRef<std::string> words) {
  size_t step = flag.get_trigger_on_parse() ? 1 : words.size();
  for (; !words.empty(); words = words.drop_front(step)) {
    flag.clear();
    flag.add_result(words.take_front(step).vec());
    flag.run_callback();
  }
}

static Error applyKey(StringRef name, const toml::node &value, StringRef folder,
                      CLI::App &nightly, CLI::App &command) {
  auto key = std::ranges::find(allKeys(), name.str(), &Key::name);
  if (key == allKeys().end())
    return makeError(explainUnknown(name));
  std::string spelling = "--" + name.str();
  auto words = wordsOf(value, *key, *nightly.get_option(spelling), folder);
  if (!words)
    return makeError(name + ": " + llvm::toString(words.takeError()));
  auto scope = llvm::StringSwitch<Key::Scope>(command.get_name())
                   .Cases({"nightly", "bisect"}, Key::Nightly)
                   .Case("fuzz", Key::Fuzz)
                   .Case("gate", Key::Gate)
                   .Default(Key::All);
  CLI::Option *flag = command.get_option_no_throw(spelling);
  for (const std::string &word : *words)
    for (StringRef each : llvm::split(word, ','))
      if ((name == "target" || (name == "require" && each != benchStep)) &&
          !findTarget(each))
        return makeError(name + ": there is no target '" + each + "'");
  try {
    give(*nightly.get_option(spelling), *words);
    if (flag && key->scope >= scope && !isOverridden(*flag))
      give(*flag, *words);
  } catch (const CLI::Error &error) {
    auto [before, cause] = StringRef(error.what()).split(spelling + ": ");
    return makeError(name + ": " + (cause.empty() ? before : cause));
  }
  return Error::success();
}

Error applyConfig(StringRef path, CLI::App &nightly, CLI::App &command) {
  Expected<std::string> text = readFile(path);
  if (!text)
    return text.takeError();
  auto at = [&](const toml::source_region &place, StringRef message) {
    return makeError(formatv("{0}:{1}: {2}", path, place.begin.line, message));
  };
  toml::table table;
  try {
    table = toml::parse(*text);
  } catch (const toml::parse_error &error) {
    return at(error.source(), error.description());
  }
  // toml::table sorts its keys. Restore the file's order, so that the first
  // mistake in the file is the one reported.
  std::vector<const toml::key *> names;
  for (const auto &[name, value] : table)
    names.push_back(&name);
  std::ranges::sort(names, {},
                    [](auto *name) { return name->source().begin.line; });
  for (const toml::key *name : names)
    if (Error error =
            applyKey(name->str(), *table.get(*name),
                     llvm::sys::path::parent_path(path), nightly, command))
      return at(name->source(), llvm::toString(std::move(error)));
  return Error::success();
}

} // namespace misfold
