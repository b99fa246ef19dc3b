#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/scene/value.h"

namespace fluxarium {

enum class Kind {
  Number,
  Integer,
  Flag,
  Choice,      ///< One of `choices`.
  Text,        ///< Free text; the window offers no control for it.
  Point,       ///< [x, y], or [x, y, z] in a 3-D scene.
  Interval,    ///< [low, high], with low < high.
  Points,      ///< A list of points.
  Formula,     ///< A quantity, or a formula of x, y and z. The window offers no control for it.
  Formulas,    ///< One of those for each axis.
  Indices,     ///< [I, J], whole numbers.
  IndexRange,  ///< [first, last], whole numbers that may be equal.
  Numbers,     ///< A number, or a list of them. The window offers no control for it.
  Choices,     ///< One of `choices`, or a list of them. Likewise.
};

constexpr bool holdsWholeNumbers(Kind kind) {
  return kind == Kind::Integer || kind == Kind::Indices || kind == Kind::IndexRange;
}

enum class Scale { Linear, Logarithmic };
enum class TakesEffect { NextStep, AfterRestart };

/// Both ends belong to the range.
struct Range {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();

  bool operator==(const Range&) const = default;
};

/// The one declaration of a scene key. It serves the file, --set, the slider, its tooltip, the range check and the
/// reference page. Declarations are constants with static storage.
struct Declaration {
  std::string_view key;  ///< Within its section: "frequency", "material.permittivity".
  std::string_view label;
  Kind kind = Kind::Number;
  std::string_view unit;
  std::string_view shownUnit;    ///< See Parameter::shownUnit.
  std::string_view initial;      ///< The default, as typed after --set. Empty if it is required or worked out.
  std::string_view initialNote;  ///< In words, a default that is worked out from the rest of the scene.
  Range range;                   ///< What is valid, for each number in the value.
  std::string_view rangeNote;    ///< Why: added to the message when the value is outside `range`.
  Scale scale = Scale::Linear;
  std::string_view choices;  ///< Separated by '|'.
  std::string_view resets;   ///< Likewise, keys of its section whose unit depends on it; the window clears them.
  TakesEffect takesEffect = TakesEffect::NextStep;
  std::string_view help;
};

std::vector<std::string_view> choicesOf(const Declaration& declaration);

/// A table of a scene file and the keys that it may hold.
struct SectionDeclaration {
  std::string_view name;  ///< Empty for the keys at the top of the file.
  bool repeated = false;  ///< Written [[name]]; each has a `name`, which is part of its keys' paths.
  /// For a repeated one: an edit of a key adds its item, if the file lacks it, and items come and go without a restart.
  bool extensible = false;
  bool live = false;  ///< For a repeated one that is not extensible: items come and go without a restart all the same.
  std::string_view help;
  std::span<const Declaration* const> keys;
};

/// A declared key in one scene, with its value there.
struct Parameter {
  std::string key;      ///< The whole path: "source.antenna.frequency".
  std::string section;  ///< "source", "domain", ...
  std::string item;     ///< "antenna"; empty unless the section is repeated.
  const Declaration* declaration = nullptr;
  std::string unit;           ///< The declaration's, unless other keys decide it.
  Value value;                ///< Checked, with numbers in SI units.
  std::vector<Range> slider;  ///< A finite travel for each number that a slider can move.
  bool shown = true;          ///< False while a control for it would only be clutter.
  std::string file;           ///< If the value names a file, its absolute path.
  /// The unit that people are to see its numbers in, with no prefix: "stb/day". If empty, `unit` with the prefix that
  /// suits. See formatQuantityIn.
  std::string shownUnit;
  /// If not empty, what decides while the document lacks the key: "schedule", "no limit". `value` is then only where a
  /// control starts from. Setting the key overrides that, and erasing it releases it.
  std::string follows;
  bool isOverridden = false;  ///< It has something to follow, but the document gives the key.
  bool isImplied = false;     ///< Its item is the solver's own, and is there whether or not the document has it.
  bool isRemovable = false;   ///< Its item is in an extensible section and is not implied. See Edit.
};

}  // namespace fluxarium
