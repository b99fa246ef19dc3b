#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compute/scene/box.h"
#include "compute/scene/document.h"
#include "compute/scene/file_stamp.h"
#include "compute/scene/formula.h"
#include "compute/scene/parameter.h"

namespace fluxarium {

class Reader;

/// What only the rest of the scene can say about a parameter.
struct ReadOptions {
  std::optional<Value> initial;  ///< In SI units; takes the place of the declared default.
  /// One travel for all of the value's numbers, or one each. It is kept within the declared range. Without one, the
  /// declared range serves if it is finite.
  std::vector<Range> slider;
  std::optional<std::string_view> unit;
  bool shown = true;
  std::optional<std::string_view> shownUnit;
  std::string_view follows;  ///< See Parameter::follows. It needs a default, for a control to start from.
};

/// The first `dimensions` coordinates as a list, for ReadOptions::initial.
Value valueOf(glm::dvec3 vector, int dimensions);
/// A travel along each axis of `box`, for ReadOptions::slider.
std::vector<Range> travelOver(const Box3& box, int dimensions);

/// One table of a scene. Each read checks the value against its declaration, throws InputError if it is wrong or
/// missing, and records a Parameter with the reader.
class Section {
public:
  /// How an item came to be in its section.
  enum class Standing { Fixed, Implied, Removable };

  Section(Reader& reader, std::string name, std::string item, Standing standing = Standing::Fixed);

  /// The `name` of a repeated section.
  const std::string& item() const { return item_; }
  bool isImplied() const { return standing_ == Standing::Implied; }
  std::string pathOf(const Declaration& key) const;
  bool has(const Declaration& key) const;

  double number(const Declaration& key, const ReadOptions& options = {}) const;
  int integer(const Declaration& key, const ReadOptions& options = {}) const;
  bool flag(const Declaration& key, const ReadOptions& options = {}) const;
  /// For Kind::Choice and Kind::Text.
  std::string text(const Declaration& key, const ReadOptions& options = {}) const;
  glm::dvec2 point(const Declaration& key, const ReadOptions& options = {}) const;
  Range interval(const Declaration& key, const ReadOptions& options = {}) const;
  /// For Kind::Indices and Kind::IndexRange.
  glm::ivec2 indices(const Declaration& key, const ReadOptions& options = {}) const;
  std::vector<glm::dvec2> points(const Declaration& key, const ReadOptions& options = {}) const;
  std::vector<double> numbers(const Declaration& key, const ReadOptions& options = {}) const;
  /// For Kind::Choices. None comes twice.
  std::vector<std::string> choices(const Declaration& key, const ReadOptions& options = {}) const;

  /// 2 or 3: how many coordinates the document gives the key. They become the scene's.
  int dimensionsOf(const Declaration& key) const;
  /// For a Kind::Point of exactly `dimensions` coordinates. In 2-D, z is zero.
  glm::dvec3 vector(const Declaration& key, int dimensions, const ReadOptions& options = {}) const;
  /// For Kind::Text: a path from the scene file's folder, made absolute. One that an edit gave may instead start from
  /// the working directory. The file need not exist.
  std::filesystem::path file(const Declaration& key) const;
  Formula formula(const Declaration& key, const ReadOptions& options = {}) const;
  /// In 2-D, the last is zero.
  std::array<Formula, 3> formulas(const Declaration& key, int dimensions, const ReadOptions& options = {}) const;

  [[noreturn]] void fail(const Declaration& key, std::string_view message) const;
  /// For a fault of the item as a whole.
  [[noreturn]] void fail(std::string_view message) const;
  void warn(const Declaration& key, std::string_view message) const;
  /// If the key is there, accepts it unread, with a warning that gives `reason`.
  void ignore(const Declaration& key, std::string_view reason) const;
  /// Whether the document gives the key a number with no unit.
  bool isBare(const Declaration& key) const;
  bool isList(const Declaration& key) const;

private:
  Value read(const Declaration& key, const ReadOptions& options, int dimensions = 0) const;
  Formula formulaOf(const Declaration& key, const Value& checked, int dimensions) const;

  Reader* reader_;
  std::string name_;
  std::string item_;
  Standing standing_;
};

/// Turns a Document into checked values, and collects the parameters and warnings on the way.
class Reader {
public:
  explicit Reader(const Document& document) : document_{&document} {}

  const Document& document() const { return *document_; }

  /// Throws InputError, with the nearest valid key, for the first key or table that `sections` do not declare. Called
  /// before the reading, so that a misspelt key is not reported as a missing one.
  void rejectUnknownKeys(std::span<const SectionDeclaration> sections) const;

  /// A section that is not repeated, whether or not the document has it.
  Section section(const SectionDeclaration& declaration);
  /// The tables of a repeated section: the `implied` ones, whether or not the document has them, and then the rest in
  /// the file's order.
  std::vector<Section> items(const SectionDeclaration& declaration, std::span<const std::string> implied = {});
  /// Records a file that the scene depends on, though no key names it.
  void dependOn(FileStamp file) { files_.push_back(std::move(file)); }

  /// Throws InputError for a declared key that nothing read, such as the radius of a box.
  void rejectUnreadKeys() const;

  /// In the order of reading.
  const std::vector<Parameter>& parameters() const { return parameters_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  const std::vector<FileStamp>& files() const { return files_; }

private:
  friend class Section;

  const Document* document_;
  int dimensions_ = 0;  ///< 0 until Section::dimensionsOf has found them.
  std::vector<Parameter> parameters_;
  std::vector<std::string> warnings_;
  std::vector<FileStamp> files_;
  std::map<std::string, std::size_t, std::less<>> indexOfParameter_;
  std::set<std::string, std::less<>> ignored_;
};

}  // namespace fluxarium
