"""Runs clang-tidy on each given source file that has changed since it passed.

Usage: run.py BUILD_FOLDER FILE...

A pass is remembered under a hash of all that could change it: the file, the
project's headers that it includes, its flags, and clang-tidy's version and
settings.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# A table of rules is included through a macro that holds its path.
INCLUDE = re.compile(r'^#(?:include|define MISFOLD_RULES) "(.+)"', re.MULTILINE)
TIDY = "clang-tidy-22"


def commands_by_file(build: Path) -> dict[str, dict[str, str]]:
    """The compilation database, with each unity build split into its files.

    Checked alone, a file cannot lean on what its neighbours include, and the
    checks that look only at the main file see it.
    """
    commands: dict[str, dict[str, str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = entry["file"]
        is_unity = "/Unity/" in unit
        for file in INCLUDE.findall(Path(unit).read_text()) if is_unity else [unit]:
            command = entry["command"].replace(unit, file)
            commands.setdefault(file, {**entry, "file": file, "command": command})
    return commands


@functools.cache
def content_hash(file: Path) -> str:
    """A hash of `file` and of the project's headers that it includes."""
    text = file.read_text()
    headers = [Path(name) for name in INCLUDE.findall(text)]
    parts = [text, *(content_hash(header) for header in headers if header.exists())]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def main() -> int:
    build, *files = map(Path, sys.argv[1:])
    folder = build / "tidy"
    (folder / "passed").mkdir(parents=True, exist_ok=True)
    commands = commands_by_file(build)
    (folder / "compile_commands.json").write_text(json.dumps(list(commands.values())))
    settings = [
        subprocess.check_output([TIDY, "--version"], text=True).splitlines()[0],
        Path(".clang-tidy").read_text(),
        Path("scripts/tidy/SkipSystemHeaders.cpp").read_text(),
    ]

    def passes(file: Path) -> bool:
        flags = commands.get(str(file.resolve()), {}).get("command", "")
        key = "\0".join([*settings, flags, content_hash(file)])
        stamp = folder / "passed" / hashlib.sha256(key.encode()).hexdigest()
        if stamp.exists():
            return True
        plugin = f"--load={folder / 'SkipSystemHeaders.so'}"
        result = subprocess.run([TIDY, plugin, "--quiet", "-p", folder, file])
        if result.returncode == 0:
            stamp.touch()
        return result.returncode == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(passes, files))) else 1


if __name__ == "__main__":
    sys.exit(main())
