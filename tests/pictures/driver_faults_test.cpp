// Shaders that one driver or another would crash on, misread or refuse.

#include "small_scene.hpp"

namespace glibview::test::driver_faults {
namespace {

using testing::HasSubstr;

class DriverFaults : public SmallScene {
protected:
    /// Writes the stages, each without its #version, and returns the commands for their Program.
    std::string program(const std::string& vertex, const std::string& geometry,
                        const std::string& fragment) const {
        const std::string version = "#version 410 compatibility\n";
        folder.write("a.vert", version + vertex);
        folder.write("a.geom", version + geometry);
        folder.write("a.frag", version + fragment);
        return fmt::format("Vertex a.vert\n{}Fragment a.frag\nProgram P ",
                           geometry.empty() ? "" : "Geometry a.geom\n");
    }
};

TEST_F(DriverFaults, AnArrayOfOneElementIsReadAtAComputedIndex) {
    const std::string program = program_showing(
        "vec4(element(), 0., 1.)",
        "uniform int uIndex; struct S { vec4 p; float s; };\nvec2 element() { S a[1]; "
        "a[0].p[0] = gl_FragCoord.w; a[0].p[1] = gl_FragCoord.w / 2.; return a[uIndex].p.xy; }");
    EXPECT_THAT(draw(front() + program + "uIndex 0\nQuadXY").at(50, 50), IsColor(1, .5, 0));
}

TEST_F(DriverFaults, ALookupAtAConstantNanGivesAPicture) {
    for (const auto& [sampler, swizzle, texture] :
         {std::tuple("samplerCube", "", ""), std::tuple("samplerCube", "", "CubeMap 6 4 4\nNearest\n"),
          std::tuple("sampler2D", ".xy", ""), std::tuple("sampler3D", "", "")}) {
        const std::string commands =
            program("out vec3 vDir; void main() { gl_Position = ftransform(); }", "",
                    fmt::format("uniform {} uSky; in vec3 vDir;\nvoid main() {{ gl_FragColor = "
                                "vec4(texture(uSky, normalize(vDir){}).r, 1., 0., 1.); }}",
                                sampler, swizzle));
        EXPECT_THAT(draw(front() + texture + commands + "uSky 6\nSphere").at(50, 50), IsColor(0, 1, 0))
            << sampler;
    }
}

TEST_F(DriverFaults, GeometryInputsAreReadAtComputedIndices) {
    const auto picture = [&](const char* index) {
        const std::string commands = program(
            "out vec3 vNormal; out Corner { vec3 place; } corner;\nvoid main() { vNormal = gl_Normal; "
            "corner.place = gl_Vertex.xyz; gl_FrontColor = abs(gl_Vertex); gl_Position = ftransform(); }",
            fmt::format(
                "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
                "in vec3 vNormal[]; in Corner {{ vec3 place; }} corners[]; out vec3 tint;\n"
                "uniform int uNone = 0;\nvoid main() {{ int next = uNone;\n#define EMIT(i) "
                "tint = .3 * vNormal[{0}] + .3 * corners[{0}].place.yzx + .4 * gl_in[{0}].gl_FrontColor.rgb; "
                "gl_Position = gl_in[{0}].gl_Position; EmitVertex(); ++next;\nEMIT(0) EMIT(1) EMIT(2) }}",
                index),
            "in vec3 tint; void main() { gl_FragColor = vec4(tint, 1.); }");
        return draw(front() + commands + "\nSphere .9 8 6");
    };
    const Pixels expected = picture("i");
    EXPECT_FALSE(expected.is_one_color());
    EXPECT_EQ(picture("next % 3"), expected);
}

TEST_F(DriverFaults, VaryingsThatMatchByLocationGetOneNameInEachPairOfStages) {
    const std::string commands =
        program("layout(location = 0) out vec3 first; layout(location = 1) out vec3 second;\n"
                "void main() { first = vec3(1, 0, 0); second = vec3(0, .5, 0); gl_Position = ftransform(); }",
                "layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
                "layout(location = 0) in vec3 second[]; layout(location = 1) in vec3 first[];\n"
                "layout(location = 0) out vec3 sum;\nvoid main() { for (int i = 0; i < 3; ++i) { "
                "sum = .5 * second[i] + first[i]; gl_Position = gl_in[i].gl_Position; EmitVertex(); } }",
                "layout(location = 0) in vec3 first; void main() { gl_FragColor = vec4(first, 1.); }");
    EXPECT_THAT(draw(front() + commands + "\nQuadXY").at(50, 50), IsColor(.5, .5, 0));
}

TEST_F(DriverFaults, TooManyGeometryOutputsGetTheCountOfVerticesThatFits) {
    const auto said_of = [&](int vertices) {
        const std::string commands = program(
            "void main() { gl_Position = ftransform(); }",
            fmt::format("layout(triangles) in; layout(triangle_strip, max_vertices = {}) out;\n"
                        "out vec3 a; out Pair {{ vec3 b[2]; }} pair;\n"
                        "void main() {{ for (int i = 0; i < 3; ++i) {{ a = pair.b[0] = pair.b[1] = vec3(1); "
                        "gl_Position = gl_in[i].gl_Position; EmitVertex(); }} }}",
                        vertices),
            "in vec3 a; in Pair { vec3 b[2]; }; void main() { gl_FragColor = vec4(a * b[0] * b[1], 1.); }");
        folder.write("a.glib", front() + commands + "\nQuadXY");
        return run_glibview({"check", "a.glib", "--size=20x20"}, folder.path()).errors;
    };
    EXPECT_THAT(said_of(204), testing::AllOf(HasSubstr("warning: 204 vertices of 13 numbers each make 2652"),
                                             HasSubstr("write 'max_vertices = 78'")));
    EXPECT_THAT(said_of(78), testing::Not(HasSubstr("warning")));
}

} // namespace
} // namespace glibview::test::driver_faults
