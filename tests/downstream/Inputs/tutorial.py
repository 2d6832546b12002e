"""Runs the commands of a page's console blocks, and checks what they print.

A command that is shown with no output must succeed. Otherwise each line that is
shown must be among those it prints, in order; "..." stands for any text.

Usage: tutorial.py PAGE
"""

import pathlib
import re
import subprocess
import sys

page = pathlib.Path(sys.argv[1]).read_text()
blocks = re.findall(r"^```console\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
steps = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
assert len(steps) > 10

script = ""
for command, _ in steps:
    script += f"{{ {command}\n}} 2>&1; printf '\\n@@%d\\n' $?\n"
output = subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout
results = re.findall(r"(.*?)\n@@(\d+)\n", output, re.DOTALL)

for (command, shown), (printed, status) in zip(steps, results, strict=True):
    lines = [" ".join(line.split()) for line in shown.splitlines() if line.strip()]
    pattern = "(?s:.*)".join(re.escape(x).replace(r"\.\.\.", ".*") for x in lines)
    plain = "\n".join(" ".join(line.split()) for line in printed.splitlines())
    if not re.search(pattern, plain) or (not lines and status != "0"):
        sys.exit(f"$ {command}\nexited with {status}, and printed:\n{printed}")
