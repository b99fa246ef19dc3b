#include "compute/reservoir/deck/deck_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <opm/common/OpmLog/LogBackend.hpp>
#include <opm/common/OpmLog/LogUtil.hpp>
#include <opm/common/OpmLog/OpmLog.hpp>
#include <opm/input/eclipse/Deck/Deck.hpp>
#include <opm/input/eclipse/EclipseState/EclipseState.hpp>
#include <opm/input/eclipse/Parser/ErrorGuard.hpp>
#include <opm/input/eclipse/Parser/ParseContext.hpp>
#include <opm/input/eclipse/Parser/Parser.hpp>
#include <opm/input/eclipse/Python/Python.hpp>

#include "compute/reservoir/deck/deck_text.h"
#include "compute/reservoir/deck/keyword_checks.h"
#include "compute/reservoir/deck/keyword_policy.h"
#include "compute/reservoir/deck/opm_input.h"
#include "compute/reservoir/deck/opm_messages.h"
#include "compute/reservoir/deck/table_order.h"
#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"

// OPM's parser starts a Python interpreter for every deck, and has no switch for it. That would let a deck run code,
// take over signals, and abort the program where PYTHONHOME is wrong. These take the place of the library's own.
Opm::Python::Python(Enable /*enable*/) {}

bool Opm::Python::enabled() const {  // NOLINT(readability-convert-member-functions-to-static)
  return false;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
bool Opm::Python::exec(const std::string& /*code*/, const Parser& /*parser*/, Deck& /*deck*/) const {
  throw std::invalid_argument("a deck may not run code");
}

namespace fluxarium::reservoir {
namespace {

constexpr std::size_t kMostWarnings = 50;
constexpr std::size_t kMostItems = 1'000'000;

/// Gathers OPM's warnings for one scope. Its log is global, and prints nothing unless it is given a printer.
class WarningCapture {
public:
  WarningCapture(const DeckText& text, std::vector<std::string>& warnings) {
    Opm::OpmLog::addBackend(kName, std::make_shared<Backend>(text, warnings));
  }
  ~WarningCapture() { Opm::OpmLog::removeBackend(kName); }
  WarningCapture(const WarningCapture&) = delete;
  WarningCapture& operator=(const WarningCapture&) = delete;

private:
  static constexpr const char* kName = "fluxarium";

  class Backend final : public Opm::LogBackend {
  public:
    Backend(const DeckText& text, std::vector<std::string>& warnings)
        : LogBackend{Opm::Log::MessageType::Warning | Opm::Log::MessageType::Error}, text_{text}, warnings_{warnings} {}

  private:
    void addMessageUnconditionally(std::int64_t /*kind*/, const std::string& message) override {
      if (message.find("{}") != std::string::npos) {
        return;  // OPM forgot to fill it in: a well has no connections, which readSchedule reports.
      }
      std::string warning = locatedMessage(message, text_, {});
      if (warnings_.size() < kMostWarnings && std::count(warnings_.begin(), warnings_.end(), warning) == 0) {
        warnings_.push_back(std::move(warning));
      }
    }

    const DeckText& text_;
    std::vector<std::string>& warnings_;
  };
};

/// Throws on all that could change the answer, whatever the environment's OPM_ERRORS_* say.
Opm::ParseContext strictContext() {
  using Context = Opm::ParseContext;
  Context context;
  context.update(Opm::InputError::THROW_EXCEPTION);
  context.update("SUMMARY_*", Opm::InputError::WARN);
  for (const std::string& key : {Context::PARSE_RANDOM_SLASH, Context::PARSE_WGNAME_SPACE, Context::RPT_MIXED_STYLE,
                                 Context::PARSE_LONG_KEYWORD}) {
    context.update(key, Opm::InputError::WARN);
  }
  for (const std::string& key : {Context::PARSE_MISSING_DIMS_KEYWORD, Context::RPT_UNKNOWN_MNEMONIC,
                                 Context::PARSE_INVALID_KEYWORD_COMBINATION}) {
    context.update(key, Opm::InputError::IGNORE);
  }
  return context;
}

Item itemOf(const Opm::DeckItem& source, std::size_t index) {
  if (!source.hasValue(index)) {
    return {};
  }
  Item item{.given = !source.defaultApplied(index)};
  if (source.getType() == Opm::type_tag::integer) {
    item.number = source.get<int>(index);
  } else if (source.getType() == Opm::type_tag::fdouble) {
    item.number = source.get<double>(index);
  } else if (source.getType() == Opm::type_tag::string) {
    item.text = source.getTrimmedString(index);
  } else if (source.getType() == Opm::type_tag::uda) {
    const auto value = source.get<Opm::UDAValue>(index);
    if (value.is<double>()) {
      item.number = value.get<double>();
    } else {
      item.text = value.get<std::string>();
    }
  }
  return item;
}

void addRecord(const Opm::DeckRecord& source, bool isArray, Keyword& keyword) {
  Record record;
  for (const Opm::DeckItem& values : source) {
    if (values.getType() == Opm::type_tag::fdouble) {
      const std::vector<double>& numbers = values.getData<double>();
      const auto bad = std::find_if(numbers.begin(), numbers.end(), [](double x) { return !std::isfinite(x); });
      if (bad != numbers.end()) {
        keyword.fail(fmt::format("it holds {}, which is not a finite number", *bad));
      }
      keyword.hasNegative |= std::any_of(numbers.begin(), numbers.end(), [](double x) { return x < 0; });
    }
    if (isArray) {
      return;
    }
    if (values.data_size() > kMostItems) {
      keyword.fail(fmt::format("a record has over {} values", kMostItems));
    }
    for (std::size_t index = 0; index < values.data_size(); ++index) {
      if (!std::isfinite(record.items.emplace_back(itemOf(values, index)).number)) {
        keyword.fail(fmt::format("item {} is not a finite number", record.items.size()));
      }
    }
  }
  keyword.records.push_back(std::move(record));
}

Keywords keywordsOf(const Opm::Deck& deck, const Opm::Parser& parser, const DeckText& text) {
  Keywords keywords{.file = text.name()};
  std::string_view section;
  std::size_t step = 0;
  for (const Opm::DeckKeyword& source : deck) {
    if (const auto* found = std::find(kSections.begin(), kSections.end(), source.name()); found != kSections.end()) {
      section = *found;
    }
    Keyword keyword{.name = source.name(),
                    .where = text.where(source.location().lineno),
                    .section = section,
                    .isVector = parser.getParserKeywordFromDeckName(source.name()).sections().contains("SUMMARY"),
                    .step = step};
    for (const Opm::DeckRecord& record : source) {
      addRecord(record, source.isDataKeyword(), keyword);
    }
    if (keyword.name == "DATES") {
      step += keyword.records.size();
    } else if (keyword.name == "TSTEP" && !keyword.records.empty()) {
      step += keyword.records.front().items.size();
    }
    keywords.all.push_back(std::move(keyword));
  }
  return keywords;
}

void fill(const DeckText& text, Keywords& keywords, Case& result) {
  const WarningCapture capture{text, result.warnings};
  static const Opm::Parser kParser;
  const Opm::ParseContext context = strictContext();
  Opm::ErrorGuard errors;
  reportProgress("Parsing the deck");
  Opm::Deck deck = kParser.parseString(text.text(), context, errors);

  reportProgress("Checking the deck");
  keywords = keywordsOf(deck, kParser, text);
  checkSections(keywords);
  refuseUnsupported(keywords);
  checkContents(keywords);
  result.units = keywords.has("FIELD") ? UnitSystem::Field : UnitSystem::Metric;

  prepareForWeltarg(deck);
  resolveHistoryModes(deck);
  reportProgress("Building the grid", 0);
  const Opm::EclipseState state{deck};
  for (std::string& warning : findDisorderedTables(keywords)) {
    result.warnings.push_back(std::move(warning));
  }
  const OpmInput input{keywords, deck, state, context, errors};
  readFluids(input, result);
  reportProgress("Building the grid", 0.5);
  readGrid(input, result);
  reportProgress("Reading the schedule");
  readSchedule(input, result);
  reportProgress("Finding the initial state");
  readInitialState(input, result);
}

std::shared_ptr<Case> read(const DeckText& text, const std::string& name) {
  auto result = std::make_shared<Case>(Case{.name = name, .title = text.title(), .files = text.includedFiles()});
  static std::mutex opmMutex;
  const std::scoped_lock lock{opmMutex};
  Keywords keywords;
  try {
    fill(text, keywords, *result);
  } catch (const InputError&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw InputError(text.name() + ": there is not enough memory to read it");
  } catch (const std::exception& error) {
    throw InputError(locatedMessage(error.what(), text, keywords));
  }
  return result;
}

}  // namespace

std::shared_ptr<const Case> readDeck(const std::filesystem::path& path) {
  // Files are included from beside the deck itself, not from beside a link to it.
  std::error_code ignored;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, ignored);
  const std::filesystem::path folder = (std::filesystem::is_symlink(path, ignored) ? canonical : path).parent_path();
  const DeckText text{DeckText::readFile(path), path.string(), folder};
  const std::shared_ptr<Case> result = read(text, path.stem().string());
  result->files.insert(result->files.begin(), canonical);
  return result;
}

std::shared_ptr<const Case> readDeckText(const std::string& text, const std::string& name) {
  return read(DeckText{text, name, {}}, name);
}

}  // namespace fluxarium::reservoir
