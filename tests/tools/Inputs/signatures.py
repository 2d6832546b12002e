"""Checks that each open regression test still gives its recorded signature.

Usage: signatures.py DIRECTORY
"""

import json
import pathlib
import re
import subprocess
import sys

files = sorted(pathlib.Path(sys.argv[1]).rglob("*.mlir"))
assert files
failures = 0
for file in files:
    header = dict(re.findall(r"^// (\w+): (.*)$", file.read_text(), re.MULTILINE))
    command = ["misfold", "check", "--json", "--target", header["target"], file]
    output = subprocess.run(command, stdout=subprocess.PIPE).stdout
    (result,) = json.loads(output)["results"]
    wanted = header["signature"] if "XFAIL" in header else ""
    if result["signature"] != wanted or not (wanted or result["verdict"] == "pass"):
        print(f"{file}: expected '{wanted or 'pass'}', got {result}")
        failures += 1
sys.exit(failures != 0)
