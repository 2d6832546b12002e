//===- Findings.cpp - misfold findings, and its subcommands ---------------===//

#include "report/Findings.h"
#include "report/Export.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct FindingsFlags : FindingQuery {
  bool json = false;
  /// For `list`.
  bool showsAll = false;
  /// For `replay`. Each of `roots` in turn replaces the root of `toolchain`.
  Toolchain toolchain;
  std::vector<std::string> roots;
  Allowances allowances;
  /// For `export`.
  ExportOptions exported;
  std::vector<std::string> newerBuilds;
  /// For `ignore`.
  std::string reason;
  bool isUndo = false;

  /// The subcommand.
  CommandStatus (*action)(const FindingsFlags &, FindingSet &) = nullptr;
};
} // namespace

static Error
printJSON(const FindingSet &findings,
          function_ref<void(size_t, json::Object &)> extend = nullptr) {
  Expected<json::Value> value = describe(findings, extend);
  if (value)
    printJSON(*value);
  return value.takeError();
}

static CommandStatus runList(const FindingsFlags &flags, FindingSet &findings) {
  if (flags.json)
    return printJSON(findings);
  printList(llvm::outs(), findings,
            flags.showsAll || !flags.filter.statuses.empty());
  return Exit::Success;
}

static CommandStatus runShow(const FindingsFlags &flags, FindingSet &findings) {
  const StoredFinding &record = findings.records.front();
  std::string file = restoreTestFile(record.finding, findings.workdir);
  if (!flags.json)
    return printDetails(llvm::outs(), record, file);
  return printJSON(findings, [&](size_t, json::Object &object) {
    addDetails(object, record.finding, file);
  });
}

static CommandStatus runReplay(const FindingsFlags &flags,
                               FindingSet &findings) {
  std::vector toolchains(std::max<size_t>(flags.roots.size(), 1),
                         flags.toolchain);
  for (auto [toolchain, root] : llvm::zip(toolchains, flags.roots))
    toolchain.root = root;
  Expected<ReplayResult> result =
      replayFindings(findings, toolchains, flags.allowances);
  if (!result)
    return result.takeError();
  if (!flags.json)
    printReplays(llvm::outs(), findings, result->compilers);
  else if (Error error =
               printJSON(findings, [&](size_t i, json::Object &object) {
                 addReplays(object, result->compilers, i);
               }))
    return error;
  return result->status;
}

static CommandStatus runExport(const FindingsFlags &flags,
                               FindingSet &findings) {
  ExportOptions options = flags.exported;
  std::vector<Toolchain> builds;
  for (const std::string &path : flags.newerBuilds)
    if (Error error =
            Toolchain().withBuild(path).moveInto(builds.emplace_back()))
      return makeError("--newer: " + llvm::toString(std::move(error)));
  Expected<ReplayResult> replayed = replayFindings(findings, builds, {});
  if (!replayed)
    return replayed.takeError();
  options.newerBuilds = std::move(replayed->compilers);
  Expected<std::string> path =
      exportFinding(findings.records.front().finding, options,
                    /*mayUseStdout=*/!flags.json);
  if (!path)
    return path.takeError();
  if (flags.json)
    return printJSON(findings, [&](size_t, json::Object &object) {
      object["output"] = jsonText(*path);
    });
  if (*path != "-")
    llvm::outs() << "wrote " << *path << "\n";
  return Exit::Success;
}

static CommandStatus runIgnore(const FindingsFlags &flags,
                               FindingSet &findings) {
  if (StringRef(flags.reason).trim().empty() && !flags.isUndo)
    return makeError(
        "give a reason or a URL: misfold findings ignore ID \"REASON\"");
  Finding &finding = findings.records.front().finding;
  if (Error error = flags.isUndo
                        ? unignoreFinding(*findings.store, finding)
                        : ignoreFinding(*findings.store, finding, flags.reason))
    return error;
  if (flags.json)
    return printJSON(findings);
  llvm::outs() << finding.id() << " is now " << nameOf(finding.status) << "\n";
  return Exit::Success;
}

static CommandStatus run(FindingsFlags &flags) {
  if (Error error = resolveWorkdir(flags.workdir).moveInto(flags.workdir))
    return error;
  Expected<FindingSet> findings =
      FindingSet::open(flags, /*isForWriting=*/flags.action == runReplay ||
                                  flags.action == runIgnore);
  if (!findings)
    return findings.takeError();
  return flags.action(flags, *findings);
}

static void addFilter(CLI::App &app, FindingFilter &filter) {
  addList(app, "--status", filter.statuses,
          "Only findings with one of these statuses")
      ->check(CLI::IsMember(
          std::vector<std::string>(statusNames.begin(), statusNames.end())));
  addList(app, "--verdict", filter.verdicts,
          "Only findings with one of these verdicts")
      ->check(
          CLI::IsMember({"wrong-result", "invalid-ir", "crash", "timeout"}));
  std::vector<std::string> targets;
  for (const TargetEntry &entry : allTargets())
    targets.push_back(entry.target.name().str());
  addList(app, "--target", filter.targets,
          "Only findings on one of these targets")
      ->check(CLI::IsMember(targets));
  app.add_option("--match,--pass", filter.text,
                 "Only findings whose pass, pattern or op contains this text");
  addParsed(
      app, "--since", filter.since, parseMoment,
      "Only findings first seen within a time, such as 24h, or since a date in "
      "UTC, such as 2026-03-01")
      ->type_name("TIME|DATE");
  app.add_flag("--last-run", filter.isLastRun,
               "Only findings that the latest run hit");
}

Subcommand addFindings(CLI::App &parent) {
  auto flags = std::make_shared<FindingsFlags>();
  FindingsFlags &options = *flags;
  CLI::App &findings = *parent.add_subcommand(
      "findings", "List, show, replay, export or ignore what fuzz has found");
  findings.require_subcommand(0, 1);
  auto addCommon = [&](CLI::App &app) {
    addWorkdir(app, options.workdir);
    addJSON(app, options.json);
  };
  auto add = [&](const char *name, decltype(options.action) action,
                 const char *help, const std::string &example) -> CLI::App & {
    CLI::App &app = *findings.add_subcommand(name, help);
    app.callback([&options, action] { options.action = action; });
    app.footer("Example: misfold findings " + example);
    addCommon(app);
    return app;
  };
  auto addId = [&](CLI::App &app) {
    app.add_option_function<std::string>(
           "id", [&options](const std::string &id) { options.ids = {id}; },
           "A finding's id, or a unique prefix of it")
        ->required();
  };

  CLI::App &list = add("list", runList, "List the findings, the worst first",
                       "list --status new,regressed --since 24h");
  // With no subcommand, `findings` acts as `findings list`.
  options.action = runList;
  addCommon(findings);
  for (CLI::App *app : {&findings, &list}) {
    addFilter(*app, options.filter);
    app->add_flag("--all", options.showsAll, "List known findings too");
  }

  addId(add("show", runShow,
            "Show a finding's reproducer, its wrong values, the rewrite at "
            "fault, and a command that reproduces it with the stock tools",
            "show 3f9a"));

  CLI::App &replay = add(
      "replay", runReplay,
      "Run findings again, with the same or another compiler, to see which "
      "still fail",
      "replay --toolchain build/toolchains/20 --toolchain build/toolchains/21");
  replay.add_option("ids", options.ids,
                    "Ids of the findings to replay (default: all)");
  addFilter(replay, options.filter);
  addToolchain(replay, options.toolchain, &options.roots);
  addBaseline(replay, options.toolchain);
  addAllowances(replay, options.allowances);

  CLI::App &save =
      add("export", runExport, "Write a finding's test, or a bug report",
          "export 3f9a -o regressions/");
  addId(save);
  save.add_option("-o,--output", options.exported.output,
                  "A file, a folder, or - for stdout (default: regressions/ "
                  "for a lit test, or else stdout)")
      ->type_name("PATH");
  save.add_flag(
      "--markdown", options.exported.isMarkdown,
      "Write a bug report in Markdown (implied by an output that ends in .md)");
  addRepeated(save, "--newer", options.newerBuilds,
              "Say in the bug report whether it still fails with this opt tool "
              "or toolchain; may be repeated")
      ->type_name("PATH");
  save.add_flag("--lit", options.exported.isLit,
                "Write a lit test even if the target's project has its own "
                "test format")
      ->excludes("--markdown");
  save.add_flag("--force", options.exported.isForced,
                "Overwrite a file that differs");

  CLI::App &ignore = add(
      "ignore", runIgnore, "Keep a finding from failing runs in this workdir",
      "ignore 3f9a \"reported, and harmless for our models\"");
  addId(ignore);
  CLI::Option *reason =
      ignore.add_option("reason,--reason", options.reason,
                        "Why it is ignored, or the URL of a bug report");
  ignore.add_flag("--undo", options.isUndo, "Stop ignoring the finding")
      ->excludes(reason);
  findings.footer("Example: misfold findings --since 24h");
  return {&findings, [flags] { return run(*flags); }};
}

} // namespace misfold
