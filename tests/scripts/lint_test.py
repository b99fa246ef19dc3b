"""The rule about includes, and the cache in front of clang-tidy."""

import json
import sys
from pathlib import Path

from sandbox import ROOT, SandboxTest


class Layering(SandboxTest):
    def verdict(self, source: str, header: str) -> tuple[int, str]:
        (self.home / source).parent.mkdir(parents=True, exist_ok=True)
        (self.home / source).write_text(f"#pragma once\n#include {header}\n")
        result = self.execute(sys.executable, ROOT / "scripts/lib/layering.py", source)
        return result.returncode, result.stdout.partition(" ")[0] + result.stderr

    def test_includes_that_point_the_wrong_way_are_named_by_line(self) -> None:
        for source, header in [
            ("compute/run/a.h", '"render/camera.h"'),
            ("render/a.h", "<gui/theme.h>"),
            ("gui/a.h", '"app/commands.h"'),
            ("gui/a.h", '"../app/commands.h"'),
            ("compute/io/a.h", "<QString>"),
            ("compute/io/a.h", "<epoxy/gl.h>"),
            ("render/a.h", "<QOpenGLWidget>"),
            ("gui/a.h", '"compute/fdtd/solver.h"'),
            ("compute/sph/a.h", '"compute/fdtd/solver.h"'),
        ]:
            with self.subTest(source=source, header=header):
                self.assertEqual(self.verdict(source, header), (1, f"{source}:2:"))

    def test_includes_that_point_the_right_way_pass(self) -> None:
        for source, header in [
            ("gui/a.h", '"render/camera.h"'),
            ("render/a.h", "<QPainter>"),
            ("compute/run/a.h", "<queue>"),
            ("compute/solvers.cpp", '"compute/fdtd/solver.h"'),
            ("compute/fdtd/a.h", '"compute/fdtd/solver.h"'),
        ]:
            with self.subTest(source=source, header=header):
                self.assertEqual(self.verdict(source, header), (0, ""))


class TidyCache(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        self.program("bin/clang-tidy", '[ "$1" = --version ] || ! grep fault "$3"')

    def checkout(self, name: str) -> Path:
        root = self.home / name
        (root / "build").mkdir(parents=True)
        files = {".clang-tidy": "", "a.cpp": '#include "b.h"', "b.h": '#include "c.h"', "c.h": "", "unused.h": ""}
        for file, text in files.items():
            (root / file).write_text(text)
        entry = {"file": str(root / "a.cpp"), "command": f"c++ '-I{root}' '-I{root}/build/generated' -c a.cpp"}
        (root / "build/compile_commands.json").write_text(json.dumps([entry]))
        return root

    def outcome(self, root: Path) -> tuple[int, int]:
        """The status, and how many files were checked."""
        options = [f"--root={root}", f"--build={root}/build", f"--cache={self.home}/cache"]
        result = self.execute(sys.executable, ROOT / "scripts/lib/tidy.py", *options)
        return result.returncode, int(result.stdout.split()[1])

    def test_a_pass_holds_in_another_checkout(self) -> None:
        self.assertEqual(self.outcome(self.checkout("one")), (0, 1))
        self.assertEqual(self.outcome(self.checkout("two")), (0, 0))

    def test_only_a_change_that_reaches_a_source_checks_it_again(self) -> None:
        root = self.checkout("one")
        self.outcome(root)
        for file, checked in [("unused.h", 0), ("c.h", 1), (".clang-tidy", 1), ("a.cpp", 1)]:
            (root / file).write_text("changed")
            self.assertEqual(self.outcome(root), (0, checked), file)

    def test_a_failure_is_never_remembered(self) -> None:
        root = self.checkout("one")
        (root / "a.cpp").write_text("fault")
        for _ in range(2):
            self.assertEqual(self.outcome(root), (1, 1))
