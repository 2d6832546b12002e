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
doctor = json.loads(subprocess.check_output(["misfold", "doctor", "--quick", "--json"]))
missing = {need["name"] for need in doctor["needs"] if not need["found"]}
cpu = set(pathlib.Path("/proc/cpuinfo").read_text().split())
if not {"avx512_bf16", "avx_ne_convert"} & cpu:
    missing.add("x86-bf16")
failures = 0
for file in files:
    header = dict(re.findall(r"^// (\w+): (.*)$", file.read_text(), re.MULTILINE))
    if missing & set(header.get("REQUIRES", "").split(", ")):
        continue
    command = ["misfold", "check", "--json", "--no-known", file]
    command.append("--target=" + header["target"])
    # Each hang would take ten times the usual limit.
    if header["signature"].startswith("timeout"):
        command.append("--timeout=0.1s")

    if header["target"] in ("gpu", "triton"):
        command.append("--device=emulated")
    output = subprocess.run(command, stdout=subprocess.PIPE).stdout
    (result,) = json.loads(output)["results"]
    wanted = header["signature"] if "XFAIL" in header else ""
    # A crash that comes of stray memory may show otherwise, with the same culprit.
    culprit = result["signature"].split()[1:2]
    if wanted.startswith("crash") and culprit == wanted.split()[1:2]:
        continue
    if result["signature"] != wanted or not (wanted or result["verdict"] == "pass"):
        print(f"{file}: expected '{wanted or 'pass'}', got {result}")
        failures += 1
sys.exit(failures != 0)
