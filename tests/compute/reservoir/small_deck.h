#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fluxarium::test {

/// 3 x 2 x 2 cells of 100 x 100 x 10 ft, with a producer P and an injector I.
inline constexpr std::string_view kSmallDeck = R"(RUNSPEC
TITLE
Small field
DIMENS
3 2 2 /
OIL
WATER
GAS
DISGAS
FIELD
START
1 JAN 2020 /
TABDIMS
1 1 /
WELLDIMS
5 5 5 5 /
GRID
INIT
DX
12*100 /
DY
12*100 /
DZ
12*10 /
TOPS
6*1000 /
PORO
12*0.2 /
PERMX
12*100 /
PERMY
12*100 /
PERMZ
12*10 /
EDIT
PROPS
DENSITY
50 64 0.05 /
PVTW
3000 1.01 3e-6 0.5 0 /
PVTO
0.1 500 1.1 2 /
0.8 3000 1.4 1
    5000 1.3 1.2 /
/
PVDG
500 6 0.01
5000 0.6 0.03 /
ROCK
3000 4e-6 /
SWOF
0.2 0 1 4
0.6 0.3 0.2 2
1 1 0 0 /
SGOF
0 0 1 0
0.3 0.4 0.1 1
0.8 0.9 0 2 /
REGIONS
SOLUTION
EQUIL
900 3000 2000 0 900 0 0 0 0 /
SUMMARY
FOPR
SCHEDULE
WELSPECS
P G 3 2 1* OIL /
I G 1 1 1* WATER /
/
COMPDAT
P 2* 1 2 OPEN 2* 0.5 /
I 2* 2 2 OPEN 2* 0.5 /
/
WCONPROD
P OPEN ORAT 100 /
/
WCONINJE
I WATER OPEN RATE 200 /
/
TSTEP
10 /
END
)";

/// Each replaces the first occurrence of a text. An "@" in the new text stands for the old.
using DeckEdits = std::vector<std::pair<std::string, std::string>>;

inline std::string smallDeck(const DeckEdits& edits = {}) {
  std::string text{kSmallDeck};
  for (auto [old, replacement] : edits) {
    const std::size_t at = text.find(old);
    if (at == std::string::npos) {
      throw std::logic_error("the deck has no " + old);
    }
    if (const std::size_t mark = replacement.find('@'); mark != std::string::npos) {
      replacement.replace(mark, 1, old);
    }
    text.replace(at, old.size(), replacement);
  }
  return text;
}

}  // namespace fluxarium::test
