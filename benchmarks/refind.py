#!/usr/bin/env python3
"""Says which real bugs a run finds from nothing, and when.

The run has no corpus and knows no bug. Its findings are matched with the bugs of
docs/bugs/, and with those in a folder of files. Each of these has the lines
`// passes:` and `// affected:`, and counts if MLIR 22 is among the affected.
"""

import argparse
import re
from pathlib import Path

import campaigns
from campaigns import Run, Symptom


def live_bugs(misfold: str, folder: Path) -> dict[str, set[Symptom]]:
    symptoms = campaigns.symptoms_of(misfold, folder, "--target=rewrite,cpu")
    return {
        path.stem: symptoms.get(path.stem, set())
        for path in sorted(folder.glob("*.mlir"))
        if re.search(r"^// affected:.*\b22\b", path.read_text(), re.MULTILINE)
    }


def refinder(run: Run, symptoms: set[Symptom], others: set[Symptom]) -> Run | None:
    """The first finding with one of `symptoms`, and not nearer to one of `others`."""

    def distance(found: Symptom, among: set[Symptom]) -> float:
        alike = [known for known in among if known.signature == found.signature]
        return min(
            (len(known.features ^ found.features) for known in alike), default=1e9
        )

    for finding in sorted(run["findings"], key=lambda f: f["first_seen_seconds"]):
        found = Symptom.of(finding)
        if distance(found, symptoms) < distance(found, others):
            result: Run = finding
            return result
    return None


def report_given(run: Run, bugs: dict[str, set[Symptom]]) -> None:
    rows = []
    for name, symptoms in bugs.items():
        others = {s for other in bugs if other != name for s in bugs[other]}
        finding = refinder(run, symptoms, others)
        seconds = f"{finding['first_seen_seconds']:.0f}" if finding else "not found"
        rows.append((name, seconds, finding["id"] if finding else ""))
    campaigns.print_table(("Bug", "Seconds", "Finding"), rows)
    print(f"{sum(bool(row[2]) for row in rows)} of {len(rows)} found again")
    print("A signature can hold several bugs, so read those findings.\n")


def report_patterns(run: Run) -> None:
    rows = [
        (name, counts["patterns"] - len(counts["never_fired"]), counts["patterns"])
        for name, counts in sorted(run["dialects"].items())
    ]
    campaigns.print_table(("Canonicalization patterns", "Fired", "Of"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", type=Path, nargs="?", help="a folder of bugs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-j", "--jobs", type=int, default=2)
    campaigns.add_common_arguments(parser, time="10m")
    options = parser.parse_args()

    flags = ["--no-corpus", "--no-known", f"--seed={options.seed}", f"-j{options.jobs}"]
    run = campaigns.fuzz(options, f"refind-{options.seed}", flags)
    if options.bugs:
        report_given(run, live_bugs(options.misfold, options.bugs))
    report_patterns(run)

    causes = campaigns.Causes(options.misfold)
    seconds = causes.first_seen(run).values()
    limits = [limit for limit in (10, 30, 60, 120, 300) if limit < run["seconds"]]
    campaigns.print_table(
        ["Seconds", *limits, "all"],
        [["bugs", *(sum(s <= n for s in seconds) for n in limits), len(seconds)]],
    )
    print(f"{run['cases']} cases, {len(run['findings'])} findings")
    print(f"{len(seconds)} of the {len(causes.symptoms)} bugs of docs/bugs/")
    for finding in run["findings"]:
        if not causes.of(finding):
            print(
                "not counted:", finding["id"], finding["status"], finding["signature"]
            )


if __name__ == "__main__":
    main()
