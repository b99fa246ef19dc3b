#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compute/io/series.h"
#include "compute/reservoir/case/case.h"
#include "compute/reservoir/results/snapshot.h"

namespace fluxarium::reservoir {

struct Mnemonic;

/// One column of the summary.
struct SummaryVector {
  const Mnemonic* mnemonic = nullptr;
  std::string keyword;  ///< "WBHP"
  std::string well;     ///< For a well's vector.
  int place = -1;       ///< For a block's.
  DeckUnit unit;
};

/// The time series of a run, in the deck's units and without TIME: the field's and the wells' vectors that are always
/// written, then those that the SUMMARY section adds.
class SummaryVectors {
public:
  /// For the wells of `conditions`, drilled or not.
  SummaryVectors(std::shared_ptr<const Case> deck, const Conditions& conditions);

  /// Appends vectors for the wells that have none yet, and returns whether there were any. The others keep their
  /// places.
  bool addWells(const Conditions& conditions);

  const std::vector<SummaryVector>& vectors() const { return vectors_; }
  std::vector<Column> columns() const;
  /// A value for each column. Wells are found by name; one that is not there reads zero.
  std::vector<float> row(const Snapshot& snapshot) const;

private:
  std::shared_ptr<const Case> deck_;
  std::vector<SummaryVector> vectors_;
};

/// Lists the vectors that the deck asks for and SummaryVectors leaves out. Empty if there are none.
std::string missingVectorsWarning(const Case& deck);

}  // namespace fluxarium::reservoir
