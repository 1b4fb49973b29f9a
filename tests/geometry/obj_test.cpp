#include "geometry/models/obj_parser.hpp"
#include "model_files.hpp"
#include "support/messages.hpp"

#include <fmt/format.h>

namespace glibview::test {
namespace {

using scene::shape::ModelTopology;
using testing::ElementsAre;

constexpr std::string_view square_corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

std::string square_and(std::string_view rest) {
    return std::string(square_corners).append(rest);
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i)
        all += text;
    return all;
}

using ObjFiles = ModelFiles;

TEST_F(ObjFiles, AFaceIsAFanOfSharedVertices) {
    const geometry::Mesh m = mesh(square_and("vn 0 1 0\nvt .25 .5\nf 1/1/1 2/1/1 3/1/1 4/1/1\n"));
    EXPECT_THAT(m.indices, ElementsAre(0, 1, 2, 0, 2, 3));
    EXPECT_THAT(value_at(m, scene::Attribute::normal, 3), IsNear(0, 1, 0));
    EXPECT_THAT(value_at(m, scene::Attribute::tex_coord, 3), IsNear(0.25, 0.5, 0));
    EXPECT_THAT(m.bounds.max, IsNear(1, 1, 0));
    EXPECT_EQ(progress.fraction, 1);
}

TEST_F(ObjFiles, MissingNormalsAndTexCoordsGetDefaults) {
    const geometry::Mesh m =
        mesh(square_and("vn 1 0 0\nvt 1 1\nf 3 2 1\nf 1/1/1 2/1/1 3/1/1\nf 1//1 3//1 4//1\n"));
    const auto normals = drawn(m, scene::Attribute::normal);
    const auto st = drawn(m, scene::Attribute::tex_coord);
    EXPECT_THAT((std::array{normals[0], normals[3]}), ElementsAre(IsNear(0, 0, -1), IsNear(1, 0, 0)));
    EXPECT_THAT((std::array{st[2].x, st[3].x, st[8].x}), ElementsAre(0, 1, 0));
    EXPECT_EQ(mesh(square_and("f 1 2 3"))[scene::Attribute::tex_coord].components, 0);
}

TEST_F(ObjFiles, EveryOrdinaryWayOfSavingGivesTheSameMesh) {
    const auto expected = drawn(mesh(square_and("f 1 2 3\n")), scene::Attribute::position);
    for (const std::string_view text : {
             "\xEF\xBB\xBFv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3",
             "v 0 0 0\r\nv 1 0 0\r\n\r\nv 1 1 0\r\nf 1 2 3\r\n\x1A",
             "v 0 0 0\rv 1 0 0\rv 1 1 0\rf 1 2 3\r",
             "# café\n  v\t0\t0\t0 \nv 1e0 -0. +.0 # right\nv 1 1 0 .5 .5 .5\nf -3 -2 -1 # all\n",
             "mtllib absent.mtl\nusemtl C:\\art\\\nv 0 0 0\ng\no a\ns 1\nv 1 0 0\nv 1 1 0\nf 1 2 "
             "\\\r\n 3\n",
         })
        EXPECT_EQ(drawn(mesh(text), scene::Attribute::position), expected) << text;
}

TEST_F(ObjFiles, FormsDifferInTheirPrimitives) {
    const std::string text = square_and("vn 0 0 1\nf 1//1 2//1 3//1 4//1\n");
    const geometry::Mesh wire = mesh(text, ModelTopology::wire);
    EXPECT_EQ(wire.primitive, scene::Primitive::lines);
    EXPECT_THAT(wire.indices, ElementsAre(0, 1, 1, 2, 2, 3, 3, 0));
    EXPECT_EQ(mesh(text, ModelTopology::patches).primitive, scene::Primitive::patches);
    const geometry::Mesh adjacent = mesh(text, ModelTopology::adjacency);
    EXPECT_EQ(adjacent.primitive, scene::Primitive::triangles_adjacency);
    EXPECT_THAT(adjacent.indices, ElementsAre(0, 2, 1, 0, 2, 3, 0, 1, 2, 0, 3, 2));
}

TEST_F(ObjFiles, AdjacencyIsFoundAcrossUnsharedVertices) {
    const auto positions =
        drawn(mesh(square_and("f 1 2 3 4\n"), ModelTopology::adjacency), scene::Attribute::position);
    EXPECT_THAT(positions.at(5), IsNear(0, 1, 0));
}

TEST_F(ObjFiles, AnErrorNamesItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"f 1 2 5", "5: this face uses 'v' number 5, but the file has 4 before it"},
        {"\r\n\rf 1 2 -5", "7: this face uses 'v' number -5, but the file has 4 before it"},
        {"vt 0 0\nf 1/1 2/2 3/1", "6: this face uses 'vt' number 2, but the file has 1 before it"},
        {"vn 0 0 1\nf 1//2 2//2 3//2", "6: this face uses 'vn' number 2, but the file has 1 before it"},
        {"f 0 1 2", "5: a face's vertices are whole numbers that count from 1"},

        {"f" + repeated(" 1", 100'001), "5: this face has 100001 vertices; the limit is 100000"},
        {"v 0 nan 0", "5: 'nan' is not a finite number"},
        {"v 0 1e99 0", "5: '1e99' is not a finite number"},
        {"v 0 1e999999999999 0", "5: '1e999999999999' is not a finite number"},
        {"v -1.#IND00 0 0", "5: '-1.#IND00' is not a finite number"},
        {"v 1 2 -", "5: '-' is not a finite number"},
        {"v 1 2", "5: 'v' needs 3 numbers"},
        {"v 0,5 1,5 2", "5: '0,5' has a comma; an OBJ file needs decimal points, and spaces between numbers"},
        {repeated("v 0 0 0\r\n", 70'000) + "v x", "70005: 'x' is not a finite number"},
    };
    for (const auto& [rest, expected] : cases)
        EXPECT_EQ(fault(square_and(rest)), expected);
    EXPECT_EQ(diagnostics.all().at(0).where.text(), "v x");
}

TEST_F(ObjFiles, NumbersOfAnyFormAreTheNearestFloat) {
    const std::vector<std::pair<std::string, float>> cases = {
        {"-0.123456", -0.123456F},
        {"+1.5E+3", 1500.F},
        {"1.234560e-05", 1.23456e-5F},
        {"3.4e38", 3.4e38F},
        {"1e-999999999999", 0.F},
        {"-0.333333333333333314829616256247", -1.F / 3},
        {"123456789012345678901234.5", 123456789012345678901234.5F},
        {"0.0000000000000000000000125", 1.25e-23F},
    };
    for (const auto& [word, expected] : cases)
        EXPECT_EQ(mesh("v " + word + " 0 0\nf 1 1 1")[scene::Attribute::position].values.at(0), expected)
            << word;
}

TEST_F(ObjFiles, ABlockMayEndAnywhere) {
    const std::string rest = "v 0 0 0\r\nv 1 \\ # more\r\n0 \\\n0\rv 1 1 0\n\nf -3 -2 \\\r\n-1\r\nf 1 2\r\n";
    for (std::size_t cut = 0; cut <= rest.size(); ++cut) {
        const auto result =
            read("\n#" + std::string(geometry::ObjBlock::usual_bytes - 3 - cut, '-') + "\n" + rest);
        EXPECT_THAT(result.value_or(geometry::Mesh{})[scene::Attribute::position].values,
                    ElementsAre(0, 0, 0, 1, 0, 0, 1, 1, 0))
            << cut;
        EXPECT_THAT(messages(diagnostics), testing::StartsWith("11:1: warning")) << cut;
    }
}

TEST_F(ObjFiles, ManyBlocksJoinInOrder) {
    constexpr int triangles = 40'000;
    std::string text = "#" + std::string(2 * geometry::ObjBlock::usual_bytes, '-') + "\n";
    for (int i = 0; i < triangles; ++i)
        text += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3 -2 -1\n", i);
    const auto positions = drawn(mesh(text), scene::Attribute::position);
    ASSERT_EQ(std::ssize(positions), 3 * triangles);
    for (int i = 0; i < 3 * triangles; ++i)
        ASSERT_EQ(static_cast<int>(positions[i].x), i / 3);
    EXPECT_EQ(fault(text + "v 1\n" + text + "v x"), "160002: 'v' needs 3 numbers");
}

TEST_F(ObjFiles, MistakesThatGlmanIgnoresWarnOnce) {
    EXPECT_EQ(read(square_and("f 1/1 2/2 3/3\nf 1 2\nf 3 4\n")).value_or(geometry::Mesh{}).vertex_count(),
              3U);
    EXPECT_EQ(messages(diagnostics), "5:1: warning: faces refer to 'vt' lines, but there are none\n"
                                     "6:1: warning: 'f' lines with fewer than 3 vertices are skipped");
}

TEST_F(ObjFiles, AFileWithNothingToDrawIsAnError) {
    EXPECT_THAT(fault(square_corners), testing::EndsWith("m.obj' has no faces ('f' lines)"));
    EXPECT_THAT(fault(std::string_view("\xFF\xFEv\0 \0", 6)), testing::HasSubstr("is binary or UTF-16"));
    EXPECT_FALSE(read_file_named("/", {}));
    EXPECT_THAT(to_string(diagnostics), testing::HasSubstr("is a folder"));
}

TEST_F(ObjFiles, TruncationBeforeTheFirstFaceEndsIsAnError) {
    const std::string text = square_and("vt .5 .5\nvn 0 0 1\nf 1/1/1 2/1/1 3");
    for (std::size_t length = 0; length < text.size(); ++length)
        EXPECT_TRUE(!read(text.substr(0, length)) && diagnostics.has_errors()) << length;
}

TEST_F(ObjFiles, ANumberWithTrailingTextWarnsAtItsLine) {
    const auto result = read("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 1.0.5 0\nf 4294967297 2 3\nf 1.9 2 4\nl 1 9\n");
    EXPECT_EQ(messages(diagnostics),
              "4:1: warning: '1.0.5' is not a number, and only its start is read\n"
              "5:1: warning: '4294967297' is too large for an index, so this line is skipped\n"
              "6:1: warning: '1.9' is not a whole number, and only its start is read\n"
              "7:1: warning: this line uses 'v' number 9, but the file has 4 before it, so it is skipped");
    EXPECT_THAT(result.value_or(geometry::Mesh{})[scene::Attribute::position].values,
                ElementsAre(0, 0, 0, 1, 0, 0, 0, 1, 0));
}

TEST_F(ObjFiles, LinesAndPointsAreParts) {
    const std::string text = square_and("p 4 1\nl 1 2 \\\n3\nf 1 2 3\n");
    const geometry::Mesh m = mesh(text);
    ASSERT_EQ(m.parts.size(), 3U);
    EXPECT_EQ(std::tuple(m.parts[0].primitive, m.parts[0].index_count),
              std::tuple(scene::Primitive::triangles, 3U));
    EXPECT_EQ(std::tuple(m.parts[1].primitive, m.parts[1].index_count),
              std::tuple(scene::Primitive::lines, 4U));
    EXPECT_EQ(std::tuple(m.parts[2].primitive, m.parts[2].index_count),
              std::tuple(scene::Primitive::points, 2U));
    EXPECT_THAT(drawn(m, scene::Attribute::position).at(7), IsNear(0, 1, 0));
    EXPECT_EQ(mesh(square_and("l 1 2")).primitive, scene::Primitive::lines);
    EXPECT_EQ(mesh(text, ModelTopology::patches).vertex_count(), 3U);
}

TEST_F(ObjFiles, AConcaveFaceIsCoveredOnceFromAnyCornerInAnyPlane) {
    const std::vector<glm::vec2> letter_u{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    for (const std::string_view place :
         {"v {0} {1} 0\n", "v {1} {0} 0\n", "v 5 {0} {1}\n", "v {0} -2 {1}\n"}) {
        for (std::size_t first = 0; first < letter_u.size(); ++first) {
            std::string text;
            for (std::size_t i = 0; i < letter_u.size(); ++i)
                text += fmt::format(fmt::runtime(place), letter_u[(first + i) % 8].x,
                                    letter_u[(first + i) % 8].y);
            const geometry::Mesh m = mesh(text + "f 1 2 3 4 5 6 7 8");
            EXPECT_FLOAT_EQ(total_area(m), 7) << text;
            const auto normals = drawn(m, scene::Attribute::normal);
            EXPECT_THAT(normals, testing::Each(normals[0])) << text;
        }
    }
}

TEST_F(ObjFiles, AFaceMayHaveThousandsOfCorners) {
    constexpr int teeth = 2000;
    std::string text = fmt::format("v 0 -1 0\nv {} -1 0\n", 2 * teeth);
    std::string face = "f 1 2";
    for (int i = 0; i <= 2 * teeth; ++i) {
        text += fmt::format("v {} {} 0\n", 2 * teeth - i, i % 2);
        face += fmt::format(" {}", i + 3);
    }
    EXPECT_FLOAT_EQ(total_area(mesh(text + face)), 3 * teeth);
}

TEST_F(ObjFiles, MaterialsGiveColorsAndTextures) {
    files.write(
        "my colours.mtl",
        "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\nnewmtl wood grain\r\nmap_Kd -s 1 1 1 oak tree.png\r\n");
    const std::string text =
        square_and("v 2 2 0 0 0 255\nmtllib my colours.mtl\nvn 0 0 1\nusemtl wood grain\nf 1//1 2//1 3//1\n"
                   "usemtl red\nf 1//1 2//1 5//1\n");
    EXPECT_EQ(mesh(text)[scene::Attribute::color].components, 0);
    options.materials = true;
    const geometry::Mesh m = mesh(text);
    const auto colors = drawn(m, scene::Attribute::color);
    EXPECT_THAT((std::array{colors.at(0), colors.at(2), colors.at(3)}),
                ElementsAre(IsNear(1, 0, 0), IsNear(0, 0, 1), IsNear(1, 1, 1)));
    EXPECT_EQ(m.parts.at(0).texture_index, std::nullopt);
    EXPECT_EQ(maps.at(m.parts.at(1).texture_index.value_or(9)).name, "oak tree.png");

    EXPECT_TRUE(read(square_and("mtllib absent.mtl\nusemtl a\nf 1 2 3")));
    EXPECT_THAT(messages(diagnostics),
                testing::StartsWith("5:1: warning: the model is drawn without its materials: "));
}

TEST_F(ObjFiles, ReadingCanBeCancelled) {
    progress.cancelled = true;
    EXPECT_THAT(fault(square_and("f 1 2 3")), testing::EndsWith("was cancelled"));
}

} // namespace
} // namespace glibview::test
