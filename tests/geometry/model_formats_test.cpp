#include "base/bytes.hpp"
#include "model_files.hpp"

namespace glibview::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Number>
std::string packed(std::initializer_list<Number> numbers, bool is_big_endian = false) {
    std::string bytes;
    for (const Number number : numbers) {
        std::string one(reinterpret_cast<const char*>(&number), sizeof number);
        if (is_big_endian)
            std::ranges::reverse(one);
        bytes += one;
    }
    return bytes;
}

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += new_part.size())
        text.replace(at, old_part.size(), new_part);
    return text;
}

std::string triangle_floats(bool is_big_endian = false) {
    return packed<float>({0, 0, 0, 4, 0, 0, 0, 2, 0}, is_big_endian);
}

std::string ply_header(std::string_view format) {
    return fmt::format("ply\nformat {} 1.0\ncomment\nelement vertex 3\nproperty float x\nproperty float "
                       "y\nproperty float z\n"
                       "element face 1\nproperty list uchar int vertex_indices\nend_header\n",
                       format);
}

std::string text_ply() {
    return ply_header("ascii") + "0 0 0\n4 0 0\n0 2 0\n3 0 1 2";
}

std::string text_stl() {
    return "solid a\n facet normal 0 0 0\n outer loop\n vertex 0 0 0\n vertex 4.0e0 0 0\n vertex 0 2 0\n "
           "endloop\n endfacet\nendsolid";
}

std::string gltf_json(std::string_view buffer, std::string_view nodes = R"({"mesh":0})",
                      std::string_view primitive = "", std::string_view rest = "") {
    return fmt::format(
        R"({{"asset":{{"version":"2.0"}},{}"scenes":[{{"nodes":[0]}}],"nodes":[{}],)"
        R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}{}}}]}}],)"
        R"("accessors":[{{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}}],)"
        R"("bufferViews":[{{"buffer":0,"byteLength":36}}],"buffers":[{{{}"byteLength":36}}]}})",
        rest, nodes, primitive, buffer);
}

std::string embedded_buffer() {
    return R"("uri":"data:application/octet-stream;base64,)" + to_base64(triangle_floats()) + "\",";
}

std::string binary_gltf() {
    std::string json = gltf_json("");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto length = static_cast<int>(json.size());
    return "glTF" + packed({2, length + 64, length}) + "JSON" + json + packed({36}) + "BIN\0"s +
           triangle_floats();
}

/// A shapefile with one shape. `parts` are the indices at which its parts start.
std::string shapefile(int type, std::initializer_list<int> parts, std::initializer_list<double> xy) {
    const std::string shape = packed({type}) + std::string(32, '\0') +
                              packed({static_cast<int>(parts.size()), static_cast<int>(xy.size() / 2)}) +
                              packed(parts) + packed(xy);
    const int words = static_cast<int>(shape.size() / 2);
    return packed({9994, 0, 0, 0, 0, 0, 54 + words}, true) + packed({1000, type}) + std::string(64, '\0') +
           packed({1, words}, true) + shape;
}

/// Every byte of these files is needed, so any truncation is an error.
std::vector<std::string> one_triangle_files() {
    return {
        text_ply(),
        "\xEF\xBB\xBF" + replaced(text_ply(), "\n", "\r\n"),
        replaced(text_ply(), "\n", "\r"),
        ply_header("binary_little_endian") + triangle_floats() + "\3" + packed({0, 1, 2}),
        replaced(ply_header("binary_big_endian"), "\n", "\r\n") + triangle_floats(true) + "\3" +
            packed({0, 1, 2}, true),
        text_stl(),
        "\xEF\xBB\xBF" + replaced(replaced(text_stl(), "\n", "\r\n"), "vertex ", "VERTEX\t"),
        "solid" + std::string(75, ' ') + packed({1, 0, 0, 0}) + triangle_floats() + "\0\0"s,
        gltf_json(embedded_buffer()),
        "\xEF\xBB\xBF\r\n" + gltf_json(embedded_buffer()),
        binary_gltf(),
        shapefile(5, {0}, {0, 0, 4, 0, 0, 2}),
    };
}

TEST_F(ModelFiles, EveryFormatGivesTheSameTriangle) {
    for (const std::string& file : one_triangle_files()) {
        const geometry::Mesh m = mesh(file);
        EXPECT_THAT(drawn(m, scene::Attribute::position),
                    ElementsAre(IsNear(0, 0, 0), IsNear(4, 0, 0), IsNear(0, 2, 0)))
            << file;
        EXPECT_THAT(drawn(m, scene::Attribute::normal), testing::Each(IsNear(0, 0, 1)));
    }
}

TEST_F(ModelFiles, EveryTruncationIsAnError) {
    for (const std::string& file : one_triangle_files()) {
        for (std::size_t length = 0; length < file.size(); ++length)
            EXPECT_FALSE(read(file.substr(0, length))) << length << " of " << file;
    }
}

TEST_F(ModelFiles, SurvivesCorruptionOfAnyByte) {
    options = {.materials = true, .fitted = true};
    for (const std::string& file : one_triangle_files()) {
        for (std::size_t place = 0; place < file.size(); ++place) {
            for (const char wrong : {'9', '\xFF'}) {
                const bool is_read = read(std::string(file).replace(place, 1, 1, wrong)).has_value();
                EXPECT_NE(is_read, diagnostics.has_errors());
            }
        }
    }
}

TEST_F(ModelFiles, AFittedModelIsCentredAndTwoAcross) {
    options.fitted = true;
    const geometry::Mesh m = mesh(text_stl());
    EXPECT_THAT(drawn(m, scene::Attribute::position),
                ElementsAre(IsNear(-1, -.5, 0), IsNear(1, -.5, 0), IsNear(-1, .5, 0)));
    EXPECT_THAT(m.bounds.max, IsNear(1, .5, 0));
}

TEST_F(ModelFiles, AnStlsFacetsAreAdjacentOnlyWhereTheyMeet) {
    const auto facet = [](std::string_view a, std::string_view b, std::string_view c) {
        return fmt::format(
            "facet normal 0 0 1\nouter loop\nvertex {} 0\nvertex {} 0\nvertex {} 0\nendloop\nendfacet\n", a,
            b, c);
    };
    const std::string stl = "solid\n" + facet("0 0", "1 0", "0 1") + facet("5 5", "6 5", "5 6") +
                            facet("1 0", "0 0", "3 -1") + "endsolid";
    const auto positions =
        drawn(mesh(stl, scene::shape::ModelTopology::adjacency), scene::Attribute::position);
    EXPECT_THAT(positions.at(1), IsNear(3, -1, 0));
    EXPECT_THAT(positions.at(3), IsNear(0, 0, 0)); // An open edge has its own triangle's far corner.
}

TEST_F(ModelFiles, APlyWithoutFacesIsPointsWithTheirColors) {
    options.materials = true;
    const geometry::Mesh m = mesh(
        "ply\nformat ascii 1.0\nelement vertex 2\nproperty double x\nproperty double y\nproperty double z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n0 0 0 255 0 0\n1 2 3 0 "
        "51 0\n");
    EXPECT_EQ(m.primitive, scene::Primitive::points);
    EXPECT_THAT(drawn(m, scene::Attribute::color), ElementsAre(IsNear(1, 0, 0), IsNear(0, .2, 0)));
}

TEST_F(ModelFiles, GltfNodesPlaceAndRepeatAMesh) {
    files.write("my data.bin", triangle_floats());
    const geometry::Mesh m =
        mesh(gltf_json(R"("uri":"my%20data.bin",)",
                       R"({"mesh":0,"translation":[0,0,5],"children":[1]},{"mesh":0,"scale":[-1,1,1]})"));
    EXPECT_THAT(m.bounds.min, IsNear(-4, 0, 5));
    EXPECT_THAT(m.bounds.max, IsNear(4, 2, 5));
    EXPECT_THAT(drawn(m, scene::Attribute::normal),
                testing::Each(IsNear(0, 0, 1))); // Also on the mirrored one.
}

TEST_F(ModelFiles, AGltfMaterialGivesAColorAndATexture) {
    options.materials = true;
    const geometry::Mesh m = mesh(gltf_json(
        embedded_buffer(), R"({"mesh":0})", R"(,"material":0)",
        R"("materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],"baseColorTexture":{"index":0}}}],)"
        R"("textures":[{"source":0}],"images":[{"uri":"data:image/png;base64,YWJjZA=="}],)"));
    EXPECT_THAT(drawn(m, scene::Attribute::color), testing::Each(IsNear(1, .73536, 0)));
    EXPECT_EQ(maps.at(m.parts.at(0).texture_index.value_or(9)).embedded, "abcd");
}

TEST_F(ModelFiles, GltfColorsAreLinear) {
    options.materials = true;
    const auto colors = [&](std::string_view factor, std::string_view attributes) {
        const std::string material =
            fmt::format(R"("materials":[{{"pbrMetallicRoughness":{{"baseColorFactor":[{}]}}}}],)", factor);
        return drawn(
            mesh(replaced(gltf_json(embedded_buffer(), R"({"mesh":0})", R"(,"material":0)", material),
                          R"("POSITION":0)", attributes)),
            scene::Attribute::color);
    };
    EXPECT_THAT(colors("0.214041,0.214041,0.214041,1", R"("POSITION":0)"), testing::Each(IsNear(.5, .5, .5)));
    // The positions serve as colours too, and the product is made before it is converted.
    EXPECT_THAT(colors("0.05351025,0.001,1,1", R"("POSITION":0,"COLOR_0":0)"),
                ElementsAre(IsNear(0, 0, 0), IsNear(.5, 0, 0), IsNear(0, .02584, 0)));
}

TEST_F(ModelFiles, ARequiredGltfExtensionThatIsNotReadIsNamed) {
    const auto requiring = [](std::string_view name) {
        return gltf_json(embedded_buffer(), R"({"mesh":0})", "",
                         fmt::format(R"("extensionsRequired":["{}"],)", name));
    };
    for (const std::string name : {"EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_texture_basisu"}) {
        EXPECT_TRUE(read(requiring(name)));
        EXPECT_THAT(to_string(diagnostics), HasSubstr("needs the glTF extension " + name));
    }
    EXPECT_EQ(mesh(requiring("KHR_mesh_quantization")).vertex_count(), 3);
}

TEST_F(ModelFiles, ASurveysCoordinatesKeepTheirShapeWhenFitted) {
    options.fitted = true;
    const std::string a = "500000.01 4900000.01 0", b = "5.0000041e5 4900000.01 0",
                      c = "+500000.01 490000021E-2 0";
    const auto ply = [](std::string_view format) { return replaced(ply_header(format), "float", "double"); };
    const std::string translation = R"("translation":[500000.01,4900000.01,0])";
    const std::vector<std::string> far_files{
        fmt::format("v 0 0 0\nv {}\nv {}\nv {}\nf 2 3 4", a, b, c),
        "v -123.27 44.56 0\nv -123.26996 44.56 0\nv -123.27 44.56002 0\nf 1 2 3",
        fmt::format("{}{}\n{}\n{}\n3 0 1 2", ply("ascii"), a, b, c),
        ply("binary_little_endian") +
            packed({500000.01, 4900000.01, 0., 500000.41, 4900000.01, 0., 500000.01, 4900000.21, 0.}) + "\3" +
            packed({0, 1, 2}),
        fmt::format("solid\nouter loop\nvertex {}\nvertex {}\nvertex {}\nendloop\nendsolid", a, b, c),
        shapefile(5, {0}, {500000.01, 4900000.01, 500000.41, 4900000.01, 500000.01, 4900000.21}),
        gltf_json(embedded_buffer(), R"({"mesh":0,"scale":[0.1,0.1,0.1],)" + translation + "}"),
    };
    for (const std::string& file : far_files) {
        const geometry::Mesh m = mesh(file);
        EXPECT_THAT(drawn(m, scene::Attribute::position),
                    ElementsAre(IsNear(-1, -.5, 0), IsNear(1, -.5, 0), IsNear(-1, .5, 0)))
            << file;
        EXPECT_THAT(drawn(m, scene::Attribute::normal), testing::Each(IsNear(0, 0, 1)));
    }
}

TEST_F(ModelFiles, FarGltfNodesKeepTheirPlacesAmongEachOther) {
    options.fitted = true;
    const geometry::Mesh m = mesh(
        gltf_json(embedded_buffer(), R"({"children":[1,2]},{"mesh":0,"translation":[0,4900000.1,0]},)"
                                     R"({"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,4900000.3,0,1]})"));
    EXPECT_THAT(m.bounds.max, IsNear(1, .55, 0));
}

TEST_F(ModelFiles, AShapefileHasLinesAndPolygonsWithHoles) {
    const geometry::Mesh lines = mesh(shapefile(3, {0, 3}, {0, 0, 1, 0, 1, 1, 5, 5, 6, 6}));
    EXPECT_EQ(lines.primitive, scene::Primitive::lines);
    EXPECT_EQ(drawn(lines, scene::Attribute::position).size(), 6U);
    EXPECT_FLOAT_EQ(
        total_area(mesh(shapefile(5, {0, 5}, {0, 0, 0, 3, 3, 3, 3, 0, 0, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1}))),
        8);
}

TEST_F(ModelFiles, AnErrorSaysWhy) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"Kaydara FBX Binary", "is an FBX model, which glibview doesn't read; export it as glTF or OBJ"},
        {"PK\3\4", "is a zip, not a model"},
        {replaced(text_ply(), "3 0 1 2", "3 0 1 3"), "uses vertex 3, but its vertices count from 0 to 2"},
        {replaced(text_ply(), "vertex 3", "vertex 2000000000"), "it has 2000000000 rows"},
        {replaced(text_stl(), "4.0e0", "4,0"), "5: '4,0' is not a finite number"},
        {std::string(80, ' ') + packed({1, 0, 0, 0, -1}) + std::string(34, '\0'),
         "has a position that is not a finite number"},
        {gltf_json(R"("uri":"absent.bin",)"), "keeps its vertices in another file: "},
        {gltf_json("", "{}", "", R"("extensionsRequired":["KHR_draco_mesh_compression"],)"),
         "is compressed with KHR_draco_mesh_compression"},
        {gltf_json(embedded_buffer(), R"({"children":[1]},{"children":[0]})"), "is damaged or cut short"},
        {replaced(replaced(gltf_json(embedded_buffer()), R"("bufferView":0,)", ""), R"("count":3)",
                  R"("count":40000000)"),
         "past the limit of 30000000 vertices"},
    };
    for (const auto& [file, message] : cases)
        EXPECT_THAT(fault(file), HasSubstr(message));
}

} // namespace
} // namespace glibview::test
