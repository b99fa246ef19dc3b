#pragma once

#include <gtest/gtest.h>

#include "compute/reservoir/solver/read_setup.h"
#include "compute/reservoir/solver/reservoir_simulation.h"
#include "compute/reservoir/solver/reservoir_solver.h"
#include "compute/scene/units.h"
#include "tests/support/files.h"

namespace fluxarium::reservoir {

/// Column (3, 3) is inactive, and the lowest layer is an aquifer. LATE is drilled on day 30 and flows from day 60.
inline constexpr const char* kDeck = R"(RUNSPEC
DIMENS
 5 5 3 /
OIL
WATER
METRIC
WELLDIMS
 4 4 2 4 /
START
 1 JAN 2020 /
GRID
DX
 75*50 /
DY
 75*50 /
DZ
 75*5 /
TOPS
 25*2000 /
ACTNUM
 12*1 0 12*1 12*1 0 12*1 12*1 0 12*1 /
INCLUDE
 'rock.inc' /
PROPS
SWOF
 0.2 0   1   0
 0.5 0.2 0.2 0
 0.8 0.6 0   0
 1.0 1   0   0 /
PVTW
 200 1.01 4e-5 0.5 0 /
PVCDO
 200 1.1 2e-4 2 0 /
ROCK
 200 4e-5 /
DENSITY
 850 1020 1 /
SOLUTION
EQUIL
 2000 200 2010 0 0 0 2* 0 /
SCHEDULE
WELSPECS
 PROD G 5 5 1* OIL /
 INJ G 1 1 1* WATER /
/
COMPDAT
 PROD 2* 1 2 OPEN 2* 0.2 /
 INJ 2* 1 3 OPEN 2* 0.2 /
/
WCONPROD
 PROD OPEN ORAT 50 4* 80 /
/
WCONINJE
 INJ WATER OPEN RATE 60 1* 400 /
/
TSTEP
 30 /
WELSPECS
 LATE G 5 1 1* WATER /
/
COMPDAT
 LATE 2* 3 3 OPEN 2* 0.2 /
/
WCONPROD
 PROD OPEN ORAT 40 4* 90 /
/
TSTEP
 30 /
WCONINJE
 LATE WATER OPEN RATE 10 1* 400 /
/
TSTEP
 30 /
END
)";
inline constexpr const char* kRock = "PORO\n 75*0.25 /\nPERMX\n 75*200 /\nPERMY\n 75*200 /\nPERMZ\n 75*20 /\n";

inline constexpr const char* kInfill = R"(
[[well]]  # the best spot
name = "NEW"
kind = "producer"
cell = [1, 5]
layers = [2, 2]
from = "45 day"
oil_rate = "10 sm3/day"
)";

inline constexpr int kProd = 0;
inline constexpr int kLate = 2;
inline constexpr int kNew = 3;

inline Edit edit(std::string key, std::string_view typed) {
  return {std::move(key), parseValue(typed)};
}

inline const reservoir::Setup& setupOf(const ScenePtr& scene) {
  return static_cast<const ReservoirModel&>(*scene->model).setup();
}

inline testing::AssertionResult holds(const std::string& text, std::string_view part) {
  return testing::AssertionResult{text.find(part) != std::string::npos} << text;
}

template <class Fixture>
class WithDeck : public Fixture {
protected:
  WithDeck() {
    test::writeFile(folder_ / "SMALL.DATA", kDeck);
    test::writeFile(folder_ / "rock.inc", kRock);
  }

  const test::TemporaryFolder& folder() const { return folder_; }

  ScenePtr read(const std::string& text, const std::vector<std::string>& assignments = {}) const {
    test::writeFile(folder_ / "scene.toml", text);
    Document document = Document::load(folder_ / "scene.toml");
    for (const std::string& assignment : assignments) {
      document.assign(assignment);
    }
    return Scene::read(solver(), std::move(document));
  }

  ScenePtr sceneWith(const std::string& tables = {}, const std::vector<std::string>& assignments = {}) const {
    return read("solver = \"reservoir\"\n[input]\npath = \"SMALL.DATA\"\n" + tables, assignments);
  }

private:
  test::TemporaryFolder folder_;
};

}  // namespace fluxarium::reservoir
