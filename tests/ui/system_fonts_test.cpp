#include "ui/widgets/system_fonts.hpp"

#include "base/embedded.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::ui {
namespace {

TEST(SystemFonts, ReadsFontconfigsList) {
    const auto files = parse_font_list("/a b.ttc\t65538\t20-7e 4e00\nnonsense\n");
    ASSERT_EQ(files.size(), 1);
    EXPECT_EQ(files[0].path, "/a b.ttc");
    EXPECT_EQ(files[0].face, 2);
    EXPECT_EQ(files[0].runs, (std::vector<std::pair<char32_t, char32_t>>{{0x20, 0x7E}, {0x4E00, 0x4E00}}));
}

TEST(SystemFonts, PassesOverFilesThatAreMissingOrNoFonts) {
    const test::ScratchFolder folder;
    SystemFonts fonts([&] {
        return std::vector<FontFile>{{folder / "missing.ttf"},
                                     {folder.write("empty.ttf", "")},
                                     {folder.write("type1.pfb", "%!PS-AdobeFont-1.0: Symbols")},
                                     {folder.write("good.ttf", embedded_file("fonts/code.ttf"))}};
    });
    const Glyph block = fonts.draw(U'█', 20).value_or(Glyph());
    EXPECT_NEAR(block.advance, 12, 0.1);
    ASSERT_FALSE(block.coverage.empty());
    EXPECT_EQ(block.coverage[block.size.x * (block.size.y / 2) + block.size.x / 2], 255);
    EXPECT_FALSE(fonts.draw(U'宿', 20));
}

TEST(SystemFonts, HaveChinese) {
    EXPECT_NEAR(SystemFonts().draw(U'宿', 20).value_or(Glyph()).advance, 20, 0.1);
}

} // namespace
} // namespace glibview::ui
