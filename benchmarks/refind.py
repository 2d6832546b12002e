#!/usr/bin/env python3
"""Measures which real MLIR bugs a fresh fuzzing run rediscovers, and how quickly.

The run has no corpus and no list of known bugs. Its findings are matched against the
bugs in docs/bugs/, and optionally against a folder of reproducers. Each reproducer
has the header lines `// passes:` and `// affected:`, and counts only if MLIR 22 is
among the affected versions.
"""

import argparse
import re
import tempfile
from pathlib import Path

import campaigns
from campaigns import Run, Symptom

# Features that reflect only how a reproducer happens to be written. A finding need not
# have them to match.
INCIDENTAL = re.compile(r"elementwise|memref\.(alloc|store)|linalg\.index|input\d-.*")


def live_bugs(misfold: str, folder: Path) -> dict[str, set[Symptom]]:
    symptoms = campaigns.symptoms_of(misfold, folder, "--target=rewrite,cpu")
    return {
        path.stem: symptoms.get(path.stem, set())
        for path in sorted(folder.glob("*.mlir"))
        if re.search(r"^// affected:.*\b22\b", path.read_text(), re.MULTILINE)
    }


def shows(finding: Run, symptom: Symptom) -> bool:
    """Whether `finding` has the signature and non-incidental features of `symptom`."""
    words, wanted = finding["signature"].split(), symptom.signature.split()
    # A reproducer's transform script is blamed by transform op, but a generated script
    # by its step name. So look for the op in the finding's own reproducer.
    is_script = finding["pass"] == "transform-interpreter" and finding["file"]
    if wanted[1].startswith("transform.") and is_script:
        ops = re.findall(r"transform\.[\w.]+", Path(finding["file"]).read_text())
        words[1] = wanted[1] if wanted[1] in ops else words[1]
    return words == wanted and all(
        feature in finding["features"] or INCIDENTAL.fullmatch(feature)
        for feature in symptom.features
    )


def report_given(run: Run, bugs: dict[str, set[Symptom]]) -> None:
    findings = sorted(run["findings"], key=lambda f: f["first_seen_seconds"])
    rows = []
    for name, symptoms in bugs.items():
        found = [f for f in findings if any(shows(f, s) for s in symptoms)]
        seconds = f"{found[0]['first_seen_seconds']:.0f}" if found else "not found"
        rows.append((name, seconds, " ".join(f["id"] for f in found)))
    campaigns.print_table(("Bug", "Seconds", "Findings"), rows)
    print(f"{sum(bool(row[2]) for row in rows)} of {len(rows)} found again")
    print("Different bugs can share a signature, so check the listed findings.\n")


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
    with tempfile.TemporaryDirectory() as scratch:
        # Keep the workdir after the run, because shows() reads the findings'
        # reproducers.
        options.runs = options.runs or scratch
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
