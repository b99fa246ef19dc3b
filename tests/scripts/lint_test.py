"""The rule about includes, the cache in front of clang-tidy, and the faults that clang-tidy must find."""

import json
import os
import re
import shutil
import sys
import unittest
from pathlib import Path

from sandbox import ROOT, SandboxTest

CLANG_TIDY = "clang-tidy-22"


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
            ("compute/fdtd/a.h", '"compute/sph/setup.h"'),
            ("compute/run/a.h", '"compute/sph/validation/cases.h"'),
            ("render/a.h", '"compute/sph/setup.h"'),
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
            ("compute/sph/validation/a.h", '"compute/sph/setup.h"'),
        ]:
            with self.subTest(source=source, header=header):
                self.assertEqual(self.verdict(source, header), (0, ""))


class TidyCache(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        self.program(f"bin/{CLANG_TIDY}", '[ "$1" = --version ] || ! grep fault "$3"')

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


PLANTED = {
    "compute/a.h": """#pragma once
#include <math.h>  // modernize-deprecated-headers
inline int Bad_name() { return 1; }  // readability-identifier-naming
template <class T> double half(T value) {
  return 1.0 * (value / 2);  // bugprone-integer-division
}
""",
    "compute/a.cpp": """#include "compute/a.h"
#include <omp.h>
#include <string>
#include <utility>
int count(std::string text) {
  const std::string taken = std::move(text);
  int total = omp_get_max_threads();
  total = half(2);  // clang-analyzer-deadcode.DeadStores
  total = 0;
  for (float x = 0; x < 1; x += 0.1F) {  // clang-analyzer-security.FloatLoopCounter
    ++total;
  }
  return total + static_cast<int>(text.size() + taken.size());  // bugprone-use-after-move
}
""",
    "tests/a_test.cpp": """#include <gtest/gtest.h>
TEST(Planted, FaultInsideAMacroOfASystemHeader) {
  const int* pointer = 0;  // modernize-use-nullptr
  EXPECT_EQ(pointer, nullptr);
}
""",
}


@unittest.skipUnless(shutil.which(CLANG_TIDY) or os.environ.get("CI") == "true", "scripts/lint installs clang-tidy")
class PlantedFaults(SandboxTest):
    def test_faults_in_a_source_a_header_and_a_test_are_named_by_line(self) -> None:
        self.link_tools(CLANG_TIDY, "clang++-22", "g++")
        shutil.copy(ROOT / ".clang-tidy", self.home)
        for name, text in PLANTED.items():
            (self.home / name).parent.mkdir(exist_ok=True)
            (self.home / name).write_text(text)
        # Enough sources for their header to be precompiled. They would not compile without it.
        (self.home / "cmake_pch.hxx").write_text("#include <string>\n")
        others = [f"compute/other{number}.cpp" for number in range(4)]
        for name in others:
            (self.home / name).write_text("static_assert(sizeof(std::string) > 1);\n")
        command = f"g++ -std=c++20 -fopenmp '-I{self.home}' -include cmake_pch.hxx"
        sources = [*others, *(name for name in PLANTED if name.endswith(".cpp"))]
        entries = [{"file": str(self.home / name), "command": command} for name in sources]
        (self.home / "build").mkdir()
        (self.home / "build/compile_commands.json").write_text(json.dumps(entries))

        options = ["--root=.", "--build=build", "--cache=cache", "--jobs=1"]
        result = self.execute(sys.executable, ROOT / "scripts/lib/tidy.py", *options)

        self.assertEqual(result.returncode, 1)
        self.assertNotIn("clang-diagnostic-error", result.stdout)
        for name, text in PLANTED.items():
            for number, line in enumerate(text.splitlines(), start=1):
                if check := line.partition("// ")[2]:
                    with self.subTest(check=check):
                        self.assertRegex(result.stdout, rf"{re.escape(name)}:{number}:\d+: error: .*[\[,]{check}[,\]]")
