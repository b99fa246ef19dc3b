#include "compute/reservoir/results/ecl_headers.h"

#include <algorithm>
#include <cmath>

#include "compute/reservoir/deck/ecl_file.h"

namespace fluxarium::reservoir {
namespace {

// The lengths of the arrays, and of their records.
constexpr int kIntegers = 411;
constexpr int kLogicals = 121;
constexpr int kDoubles = 229;
constexpr int kIntegersAWell = 155;
constexpr int kWordsAWell = 3;
constexpr int kIntegersAConnection = 25;

std::vector<int> integerHeader(const Case& deck, int report, double time, int wells, int mostConnections) {
  const PerPhase<bool>& has = deck.fluids.phases.has;
  const Date date = dateOf(deck, time);
  std::vector<int> header(kIntegers);
  header[1] = 201802;  // The version of the format.
  header[2] = unitCodeOf(deck);
  header[8] = deck.grid.size.x;
  header[9] = deck.grid.size.y;
  header[10] = deck.grid.size.z;
  header[11] = deck.grid.cellCount();
  header[14] = (has[kOil] ? 1 : 0) + (has[kWater] ? 2 : 0) + (has[kGas] ? 4 : 0);
  header[16] = wells;
  header[17] = mostConnections;
  header[24] = kIntegersAWell;
  header[27] = kWordsAWell;
  header[32] = kIntegersAConnection;
  header[64] = static_cast<int>(unsigned{date.day.day()});
  header[65] = static_cast<int>(unsigned{date.day.month()});
  header[66] = int{date.day.year()};
  header[68] = report;
  header[94] = kProgramCode;
  header[163] = wells;
  header[206] = date.hour;
  header[207] = date.minute;
  header[410] = date.microsecond;
  return header;
}

int typeCodeOf(const Well& well) {
  constexpr PerPhase<int> kInjectorCodes{3, 2, 4};
  return well.isInjector ? kInjectorCodes[well.phase] : 1;
}

int statusCodeOf(const Well& well) {
  if (well.status == Well::Status::Shut) {
    return -1000;
  }
  return well.status == Well::Status::Open ? 1 : 0;
}

void addWells(EclFile& file, const Grid& grid, const std::vector<const Well*>& wells, std::size_t mostConnections) {
  constexpr int kAlongK = 3;
  std::vector<int> records(wells.size() * kIntegersAWell);
  std::vector<std::string> names(wells.size() * kWordsAWell);
  std::vector<int> connections(wells.size() * mostConnections * kIntegersAConnection);
  for (std::size_t index = 0; index < wells.size(); ++index) {
    const Well& well = *wells[index];
    names[index * kWordsAWell] = well.name.substr(0, 8);
    int* record = &records[index * kIntegersAWell];
    record[0] = well.head.x + 1;
    record[1] = well.head.y + 1;
    record[4] = static_cast<int>(well.connections.size());
    record[6] = typeCodeOf(well);
    record[10] = statusCodeOf(well);
    for (std::size_t number = 0; number < well.connections.size(); ++number) {
      const glm::ivec3 at = grid.indexOfCell(well.connections[number].cell) + 1;
      int* connection = &connections[(index * mostConnections + number) * kIntegersAConnection];
      connection[0] = connection[12] = static_cast<int>(number) + 1;
      connection[1] = at.x;
      connection[2] = at.y;
      connection[3] = at.z;
      connection[5] = well.connections[number].open ? 1 : -1000;
      connection[13] = kAlongK;
      record[2] = number == 0 ? at.z : record[2];
      record[3] = at.z;
    }
  }
  file.add("IWEL", records);
  file.add("ZWEL", names);
  file.add("ICON", connections);
}

}  // namespace

Date dateOf(const Case& deck, double time) {
  using std::chrono::microseconds;
  const auto moment = deck.start + microseconds{std::llround(time * 1e3) * 1000};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::hh_mm_ss clock{moment - midnight};
  return {.day = midnight,
          .hour = static_cast<int>(clock.hours().count()),
          .minute = static_cast<int>(clock.minutes().count()),
          .microsecond = static_cast<int>((clock.seconds() + clock.subseconds()).count())};
}

int unitCodeOf(const Case& deck) {
  return deck.units == UnitSystem::Field ? 2 : 1;
}

void addHeaders(EclFile& file, const Case& deck, int report, double time, const std::vector<Well>& wells) {
  std::vector<const Well*> drilled;
  std::size_t mostConnections = 1;
  for (const Well& well : wells) {
    if (well.status != Well::Status::Absent) {
      drilled.push_back(&well);
      mostConnections = std::max(mostConnections, well.connections.size());
    }
  }
  file.add("INTEHEAD",
           integerHeader(deck, report, time, static_cast<int>(drilled.size()), static_cast<int>(mostConnections)));

  std::vector<bool> logicals(kLogicals);
  logicals[0] = deck.fluids.phases.dissolvedGas;
  logicals[1] = deck.fluids.phases.vaporisedOil;
  file.add("LOGIHEAD", logicals);

  std::vector<double> doubles(kDoubles);
  doubles[0] = time / kDay;
  file.add("DOUBHEAD", doubles);

  if (!drilled.empty()) {
    addWells(file, deck.grid, drilled, mostConnections);
  }
}

}  // namespace fluxarium::reservoir
