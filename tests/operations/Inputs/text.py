"""Takes awkward text through misfold, and reads it back from all that is written.

Usage: text.py PLANTED_PLUGIN KERNEL
"""

import json
import pathlib
import re
import shutil
import sqlite3
import subprocess
import sys
from xml.etree import ElementTree

import markdown_it

TEXT = """a b'"$(touch x)`touch x`;%s%t{0}<b>&amp;]]>*c*[d](e)|é"""


def misfold(*words, status=0):
    run = subprocess.run(["misfold", *words], capture_output=True, text=True)
    assert run.returncode == status, run.stdout + run.stderr
    return run.stdout


def rendered(markdown):
    """Its text as a reader sees it, and the kinds of its elements."""
    markdown = re.sub("(?m)^</?details>.*", "", markdown)
    tokens = markdown_it.MarkdownIt().enable("table").parse(markdown)
    tokens += [child for token in tokens for child in token.children or []]
    text = "".join(token.content for token in tokens if token.type != "inline")
    return text, {token.type for token in tokens}


folder = pathlib.Path(TEXT)
folder.mkdir()
plugin = shutil.copy(sys.argv[1], folder / "plugin.so")
compiler = [f"--load-pass-plugin={plugin}", "--passes=--plant=fault=swap"]

# A function's name, in a lit test.
source = pathlib.Path(sys.argv[2]).read_text().replace("64", "2")
name = (TEXT + "\n// RU" + "N: touch x").replace('"', r"\22").replace("\n", r"\0A")
(folder / "in.mlir").write_text(source.replace("@difference", f'@"{name}"'))
pathlib.Path("suite").mkdir()
misfold("reduce", folder / "in.mlir", *compiler, "-o", "suite/test.mlir", status=1)

# Paths, in the commands that are shown.
workdir = [f"--workdir={folder}/w"]
fuzz = ["--target=rewrite", "--no-known", "--no-corpus", "--seed=1", *workdir]
misfold("fuzz", "--cases=100", *fuzz, *compiler, status=1)
shown = misfold("findings", "show", "ee7", *workdir).split("With the stock tools")[1]
run = subprocess.run(["bash", "-c", shown.partition("\n")[2]], capture_output=True)
assert b"mismatch in result" in run.stdout + run.stderr, run

# Labels and diagnostics, in XML and Markdown.
with sqlite3.connect(folder / "w/misfold.db") as store:
    store.execute(
        "UPDATE findings SET reason = ?, reproducer = reproducer || ?",
        [f"{TEXT}\n# \x1b[0m\x01", "```\n<b>"],
    )
flags = [
    "--time=1s",
    "--no-bench",
    "--passes=--symbol-dce",
    f"--label={TEXT}",
    "--json",
]
night = misfold("nightly", *fuzz, *flags, "-o", folder / "site", status=1)
assert any(TEXT in check["message"] for check in json.loads(night)["checks"])
junit = ElementTree.parse(folder / "site/junit.xml")
assert TEXT in junit.find(".//failure").get("message")
misfold("findings", "export", "ee7", *workdir, "-o", folder / "site/report.md")
for path, count in (("summary.md", 2), ("report.md", 1)):
    text, kinds = rendered((folder / "site" / path).read_text())
    assert text.count(TEXT) >= count and "\x1b" not in text, text
    assert not kinds & {"html_inline", "html_block", "link_open", "em_open"}, text
