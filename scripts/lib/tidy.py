"""Runs clang-tidy on the project's sources, except those that have passed before as they now are."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# Unlike Debian's default, version 14, it spends no time matching inside system headers.
CLANG_TIDY = "clang-tidy-22"
CLANG = "clang++-22"
# With fewer, a header takes longer to precompile than it saves.
LEAST_SHARERS = 6
PRECOMPILED = re.compile(r"-include (\S*cmake_pch\.hxx)")
QUOTED_INCLUDE = re.compile(rb'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
# Warnings, optimisation and GCC's own switches have no bearing on what clang-tidy sees.
FLAGS_THAT_MATTER = ("-D", "-U", "-I", "-std=", "-fopenmp", "-fPIC", "-mavx", "-mfma", "-march=")


@dataclass(frozen=True)
class Unit:
    source: Path
    build: Path
    flags: tuple[str, ...]
    precompiled: str  # The system headers that the build reads first, if any.


@cache
def own_headers(compiler: str) -> str:
    return subprocess.check_output([compiler, "-print-file-name=include"], text=True).strip()


def parsing_flags(command: str) -> tuple[str, ...]:
    flags: list[str] = []
    words = iter(shlex.split(command))
    compiler = next(words)
    for word in words:
        if word == "-isystem":
            flags += [word, next(words)]
        elif word.startswith(FLAGS_THAT_MATTER):
            flags.append(word)
    if "-fopenmp" in flags:
        # For omp.h. Clang's own is in a package that cannot be installed beside Debian's default one.
        flags += ["-idirafter", own_headers(compiler)]
    return tuple(flags)


def read_units(root: Path, builds: list[Path]) -> dict[Path, Unit]:
    """Each C++ source that is ours rather than generated, as the first build that has it compiles it."""
    units: dict[Path, Unit] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            source = Path(entry["file"]).resolve()
            if source.suffix == ".cpp" and source.is_relative_to(root) and not source.is_relative_to(build):
                header = "".join(PRECOMPILED.findall(entry["command"]))
                units.setdefault(source, Unit(source, build, parsing_flags(entry["command"]), header))
    return units


@cache
def files_read(unit: Unit) -> list[Path]:
    """The source and every project header that it reaches, under any preprocessor condition."""
    folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith("-I")]
    files = [unit.source]
    for file in files:
        for name in QUOTED_INCLUDE.findall(file.read_bytes()):
            candidates = [folder / name.decode() for folder in [file.parent, *folders]]
            header = next((path.resolve() for path in candidates if path.is_file()), None)
            if header and header not in files:
                files.append(header)
    return files


def fingerprint(unit: Unit, root: Path, tool: str) -> str:
    """The same wherever the checkout and the build folder are."""
    settings = "\0".join([tool, str(unit.source), *unit.flags])
    digest = hashlib.sha256(settings.replace(str(unit.build), "BUILD").replace(str(root), "ROOT").encode())
    for file in files_read(unit):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def precompile(header: str, flags: tuple[str, ...], target: Path) -> list[str]:
    """The flags that use the result. Empty if it fails: the sources then say what is wrong."""
    command = [CLANG, "-x", "c++-header", header, "-fpch-instantiate-templates", "-o", str(target), *flags]
    made = subprocess.run(command, capture_output=True, check=False).returncode == 0
    return ["-include-pch", str(target)] if made else []


def passes(unit: Unit, root: Path, stamp: Path, more_flags: list[str]) -> bool:
    flags = [*unit.flags, *more_flags]
    command = [CLANG_TIDY, "--quiet", f"--config-file={root / '.clang-tidy'}", str(unit.source), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        stamp.touch()
        return True
    print(f"clang-tidy: {unit.source.relative_to(root)} fails\n{result.stdout or result.stderr}", flush=True)
    return False


def all_pass(units: list[Unit], root: Path, stamps: dict[Unit, Path], jobs: int) -> bool:
    sharers = Counter((unit.precompiled, unit.flags) for unit in units if unit.precompiled)
    shared = [key for key, count in sharers.items() if count >= LEAST_SHARERS]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        made = pool.map(lambda key: precompile(key[0], key[1], Path(scratch, f"{shared.index(key)}.pch")), shared)
        using = dict(zip(shared, made, strict=True))

        def check(unit: Unit) -> bool:
            return passes(unit, root, stamps[unit], using.get((unit.precompiled, unit.flags), []))

        return list(pool.map(check, units)).count(False) == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, required=True)
    parser.add_argument("--build", type=Path, action="append", required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("files", type=Path, nargs="*", help="sources, or headers for the sources that include them")
    arguments = parser.parse_args()

    root = arguments.root.resolve()
    units = read_units(root, [build.resolve() for build in arguments.build])
    chosen = {file.resolve() for file in arguments.files}
    for file in sorted(chosen - units.keys()):
        if file.suffix == ".cpp":
            print(f"clang-tidy: skipping {file}, which this build does not compile")
    wanted = [unit for source, unit in units.items() if not chosen or source in chosen]
    for header in sorted(file for file in chosen if file.suffix == ".h"):
        # One source that includes a header is enough to check it.
        readers = (unit for unit in [*wanted, *units.values()] if header in files_read(unit))
        reader = next(readers, None)
        if reader and reader not in wanted:
            wanted.append(reader)

    version = subprocess.check_output([CLANG_TIDY, "--version"], text=True)
    tool = "".join(re.findall(r".*version.*", version)) + (root / ".clang-tidy").read_text()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    stamps = {unit: arguments.cache / fingerprint(unit, root, tool) for unit in wanted}
    stale = [unit for unit in wanted if not stamps[unit].exists()]
    print(f"clang-tidy: {len(stale)} to check, {len(wanted) - len(stale)} unchanged since they passed", flush=True)
    return 0 if all_pass(stale, root, stamps, arguments.jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
