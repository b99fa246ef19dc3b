#include "compute/io/image_file.h"

#include "tests/compute/mapping/input_rig.h"

namespace fluxarium::mapping {
namespace {

using test::PngKind;
using test::writeFile;
using testing::HasSubstr;
using Samples = std::vector<std::uint16_t>;

TEST(ImageFiles, GiveColoursFromEveryKindOfPng) {
  using enum PngKind::Samples;
  struct Case {
    PngKind kind;
    Samples pixel;
    mapping::Rgb expected;
  };
  const test::TemporaryFolder folder;
  for (const Case& each :
       {Case{{Grey, 1}, {1}, {255, 255, 255}}, Case{{Grey, 16}, {0x4040}, {64, 64, 64}},
        Case{{GreyAlpha, 8}, {9, 100}, {9, 9, 9}}, Case{{Palette, 4}, {5}, {5, 250, 7}},
        Case{{Rgb, 8, true}, {1, 2, 3}, {1, 2, 3}}, Case{{RgbAlpha, 16}, {0x0101, 0x8080, 0xFFFF, 0}, {1, 128, 255}}}) {
    Samples samples;
    for (int i = 0; i < 45; ++i) {
      samples.insert(samples.end(), each.pixel.begin(), each.pixel.end());
    }
    writeFile(folder / "a.png", test::encodePng(9, 5, samples, each.kind));
    EXPECT_TRUE(readColorImage(folder / "a.png").pixels == std::vector(45, each.expected));
  }
}

TEST(ImageFiles, GiveLabelsAsGreyValuesOrPaletteIndices) {
  using enum PngKind::Samples;
  const test::TemporaryFolder folder;
  const Samples labels{0, 1, 2, 3, 2, 1};
  for (const PngKind& kind :
       {PngKind{Grey, 2}, PngKind{Grey, 8}, PngKind{Grey, 16, true}, PngKind{Palette, 4}, PngKind{Palette, 8}}) {
    writeFile(folder / "a.png", test::encodePng(3, 2, labels, kind));
    EXPECT_EQ(readLabelImage(folder / "a.png").pixels, labels);
  }
  writeFile(folder / "a.png", test::encodePng(2, 1, labels, {Rgb, 8}));
  EXPECT_THROW(readLabelImage(folder / "a.png"), InputError);
}

TEST(ImageFiles, AreNeitherWholeNorReadWhereverTheyAreCut) {
  const test::TemporaryFolder folder;
  const Image<Rgb> color = sceneFrame(0, Layout::Tum).color;
  for (const std::string& bytes : {test::encodePng(color), test::encodeJpeg(color)}) {
    writeFile(folder / "a", "");
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_FALSE(isWholeImage(folder / "a")) << size;
      EXPECT_THROW(readColorImage(folder / "a"), InputError) << size;
      test::FilePart{folder / "a", bytes.substr(size, 1)}.append();
    }
    EXPECT_TRUE(isWholeImage(folder / "a"));
  }
}

TEST(ImageFiles, AreRefusedBeforeAnAbsurdSizeIsAllocated) {
  InputRig rig{Layout::Redwood};
  rig.write(1);
  // The frame header's height and width.
  replaceIn(rig.writer.colorFile(0), {"\x08\x00\x0D\x00\x15", 5}, "\x08\xEA\x60\xEA\x60");
  EXPECT_THAT(rig.read().warnings, HasSubstr("claims 60000 x 60000 pixels"));
}

}  // namespace
}  // namespace fluxarium::mapping
