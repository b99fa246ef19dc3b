#include "tests/fuzz/parsers.h"

#include <algorithm>
#include <cmath>

#include "compute/io/table_file.h"
#include "compute/mapping/input/pose_text.h"
#include "compute/reservoir/deck/deck_text.h"
#include "compute/scan/scan.h"
#include "compute/scene/document.h"
#include "compute/scene/input_error.h"
#include "compute/scene/mesh_repair.h"
#include "compute/scene/ply_check.h"
#include "compute/scene/units.h"
#include "compute/sweep/sweep_table.h"
#include "tests/support/files.h"

namespace fluxarium::test {
namespace {

void require(bool holds, const char* claim) {
  if (!holds) {
    throw std::logic_error{std::string{"it is not so that "} + claim};
  }
}

std::filesystem::path fileOf(const std::string& bytes, const char* name) {
  static const TemporaryFolder kFolder;
  writeFile(kFolder / name, bytes);
  return kFolder / name;
}

void checkQuantity(const std::string& text) {
  const double value = parseQuantity(text, "m/s");
  require(std::isfinite(value), "a quantity is finite");
  if (std::abs(value) < 1e300 && std::abs(value) > 1e-300) {
    require(std::abs(parseQuantity(formatQuantity(value, "m/s", 15), "m/s") / value - 1) < 1e-13, "it reads back");
  }
}

void checkAssignment(const std::string& text) {
  Document document = Document::parse("[a]\nb = 1\n[[c]]\nname = 'd'\n", "a.toml");
  document.assign(text);
}

void checkScene(const std::string& text) {
  Document document = Document::parse(text, "a.toml");
  require(document.text() == text, "a scene with no edits is saved as it was");
  std::vector<std::string> numbers;
  for (const auto& [key, entry] : document.entries()) {
    if (entry.form == Entry::Form::Leaf && std::holds_alternative<double>(entry.value.data)) {
      numbers.push_back(key);
    }
  }
  for (const std::string& key : numbers) {
    document.set(key, Value{42.5});
  }
  try {
    const Document saved = Document::parse(document.text(), "b.toml");
    for (const auto& [key, entry] : document.entries()) {
      require(entry.form != Entry::Form::Leaf || (saved.find(key) != nullptr && *saved.find(key) == entry.value),
              "an edited scene is saved with all its values");
    }
  } catch (const InputError& error) {
    throw std::logic_error{error.what()};
  }
}

void checkTable(const std::string& text) {
  const Table table = readTable(fileOf(text, "a.csv"));
  require(!table.columns.empty(), "a table has a column");
  require(table.header.empty() || table.header.size() == table.columns.size(), "each column has a name, or none has");
  for (const std::vector<double>& column : table.columns) {
    require(!column.empty() && column.size() == table.columns[0].size(), "columns are of one length");
    require(std::ranges::all_of(column, [](double value) { return std::isfinite(value); }), "values are finite");
  }
}

/// Each byte is a corner of a cube, so that triangles often share edges.
void checkMeshRepair(const std::string& bytes) {
  TriangleMesh mesh;
  for (const char byte : bytes) {
    const double scale = byte >= '8' ? 20 : 1;
    mesh.vertices.push_back(scale * Box3{.max = glm::dvec3{1}}.corner(byte));
    if (const auto count = static_cast<std::uint32_t>(mesh.vertices.size()); count % 3 == 0) {
      mesh.triangles.push_back({count - 3, count - 2, count - 1});
    }
  }
  if (!mesh.triangles.empty()) {
    require(!closedShells(mesh).empty(), "a mesh has a shell");
  }
}

void checkVoxels(const std::string& text) {
  const Scan scan = parseVoxels(text, "a.voxels");
  require(parseVoxels(voxelsText(scan), "b.voxels") == scan, "a map reads back");
}

void checkPose(const std::string& text) {
  if (const mapping::RecordedPose pose = mapping::readPoseFile(fileOf(text, "pose.txt")); !pose.fault.empty()) {
    throw InputError{pose.fault};
  }
}

void checkDeck(const std::string& text) {
  // Slashes end records; any other would let INCLUDE name one of the machine's files.
  for (std::size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    if (at + 1 < text.size() && text[at + 1] != '\n' && text[at + 1] != '\r') {
      throw InputError{"a path"};
    }
  }
  const reservoir::DeckText deck{text, "A.DATA", fileOf("PORO\n 4*0.2 /\n", "rock.inc").parent_path()};
  require(!deck.where(1).empty(), "a line has a place");
}

void checkVariation(const std::string& text) {
  const sweep::Grid grid{{sweep::parseVariation(text)}};
  require(grid.size > 0 && !grid.valueOf(grid.size - 1, 0).empty(), "a sweep has cases");
}

void checkSweepTable(const std::string& text) {
  const sweep::SweepTable table = sweep::readSweepTable(fileOf(text, "results.csv"));
  require(table.keys.at(0).numbers.size() == table.statuses.size(), "each case has a status");
}

std::string sampleBt() {
  std::string bytes = "# Octomap OcTree binary file\nid OcTree\nsize 18\nres 0.1\ndata\n";
  for (int depth = 1; depth < 16; ++depth) {
    bytes += {'\3', '\0'};
  }
  return bytes + '\x09' + '\0';
}

}  // namespace

std::span<const Parser> parsers() {
  static const std::vector<Parser> kAll{
      {"quantity", checkQuantity, {"1.5 m/s", "-3e2 µm s^-1", "36 km/h", "2 ft per day", "1 m^3/(s m^2)"}},
      {"assignment", checkAssignment, {"a.b=5mm", "c.d.at=[1, [2, 'x']]", "a={ b = { c = \"d\" }, e = true }"}},
      {"scene",
       checkScene,
       {"title = 'é' # a\n[domain]\nmin = [0, \"1 m\"]\ncell = 1e-2\n\n[[object]]\nname = \"a\"\nm = { p = 2, q.r = 3 "
        "}\n"
        "[[object]]\n[object.motion]\nspeed = 1\n",
        "\xEF\xBB\xBFsource = [{ at = [1, 2], f = 3 }, { name = 'b' }]\r\nrun.until = 4\r\n"}},
      {"table",
       checkTable,
       {"time,x\n0,1.5\n1,-2e3\n", "Title\r\n\"t\";\"x\";note\r\ns;m\r\n0;1,5;a\r\n# b\r\n1;2\r\n"}},
      {"ply",
       [](const std::string& bytes) { checkedPly(bytes); },
       {"ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
        "property list uchar int vertex_indices\nend_header\n1\n3 0 0 0\n",
        "ply\nformat binary_little_endian 1.0\nelement vertex 2\nproperty uchar x\nelement face 1\n"
        "property list uchar uchar vertex_indices\nend_header\nab\3abc"}},
      {"mesh", checkMeshRepair, {"021014042124", "046062137175015054267273023031457476", "09:0<90:<9<:"}},
      {"voxels", checkVoxels, {"fluxarium-voxels 1\nsize 0.05\n-2 0 3 4 1:12\n7 1 3 2:0\nend\n"}},
      {"bt", [](const std::string& bytes) { readScan(fileOf(bytes, "a.bt")); }, {sampleBt()}},
      {"pose",
       checkPose,
       {"1 0 0 0.5\n0 1 0 0\n0 0 1 2\n0 0 0 1\n", "# a\r\n[0,-1,0,1];[1,0,0,2];[0,0,1,3];[0,0,0,1]"}},
      {"deck",
       checkDeck,
       {"RUNSPEC\nTITLE\n a -- b\nPATHS\n 'A' '.' /\n/\nGRID\nSKIP\nx\nENDSKIP\nINCLUDE\n 'rock.inc' /\nEND\n"}},
      {"variation", checkVariation, {"a.b=1,[2,3],'c,d'", "a=500MHz:1.5GHz:3"}},
      {"sweep", checkSweepTable, {"case,a,status,b,error\n1,2,done,3,\n2,\"x,y\",failed,,why\n"}}};
  return kAll;
}

}  // namespace fluxarium::test
