#include "language/project.hpp"

#include <fmt/ranges.h>

namespace glibview::test {
namespace {

using language::Document;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

class Features : public Project {
protected:
    std::string hovered(const Document& document) const {
        const auto found = language::hover(document, cursor_);
        return found ? fmt::format("{} / {}", fmt::join(found->code, "; "), fmt::join(found->paragraphs, " "))
                     : "";
    }

    std::vector<std::string> offered(const Document& document) const {
        std::vector<language::Completion> items = language::complete(workspace_, document, cursor_).items;
        std::stable_sort(items.begin(), items.end(),
                         [](const auto& a, const auto& b) { return a.rank < b.rank; });
        std::vector<std::string> labels(items.size());
        std::ranges::transform(items, labels.begin(), &language::Completion::label);
        return labels;
    }

    std::string active_parameter(const Document& document) const {
        const auto help = language::signature_help(document, cursor_);
        if (!help)
            return "";
        const language::CallSignature& signature = help->signatures.at(help->active_signature);
        const auto [start, end] = signature.parameters.at(help->active_parameter);
        return signature.label.substr(start, end - start);
    }

    std::vector<std::string> defined_at(const Document& document) const {
        std::vector<std::string> places;
        for (const Location& where : language::definitions(workspace_, document, cursor_))
            places.push_back(file_and_line(where));
        return places;
    }

    /// Returns the reason if the rename is refused.
    std::string renamed(const Document& document, const std::string& name) {
        const auto fix = language::rename(workspace_, document, cursor_, name);
        if (fix)
            apply(*fix);
        return fix ? "" : fix.error();
    }
};

TEST_F(Features, HoverGivesTheTypeTheCommentAndTheScenesValue) {
    EXPECT_THAT(
        hovered(open("a.frag", "uSize")),
        testing::AllOf(HasSubstr("uniform float uSize / The width of a dot."),
                       HasSubstr("In Program Dots (a.glib:4), uSize is 0.25, on a slider from 0 to 1.")));
    EXPECT_THAT(hovered(open("a.frag", "vST")), HasSubstr("It comes from the vertex shader (a.vert:3)."));
    EXPECT_EQ(hovered(open("a.frag", "dots(")), "float dots(vec2 st) / 1 inside a dot.");
    EXPECT_THAT(hovered(open("lib/dots.glsl", "step")),
                HasSubstr("T step(T edge, T x); T step(float edge, T x) / 0 if"));
    EXPECT_THAT(hovered(open("a.glib", "Sphere")),
                HasSubstr("Sphere radius=1 slices=60 stacks=60 / Draws a sphere"));
    EXPECT_THAT(hovered(open("a.glib", "uSize")), HasSubstr("uniform float uSize"));
}

TEST_F(Features, HoverGivesAVariablesSpace) {
    type("a.vert",
         "varying vec3 vN;\nvoid main() { vN = gl_NormalMatrix * gl_Normal; gl_Position = ftransform(); }");
    EXPECT_THAT(hovered(type("a.frag", "varying vec3 vN;\nvoid main() { gl_FragColor = vec4(v|N, 1.); }")),
                HasSubstr("in eye space"));
}

TEST_F(Features, CompletionFollowsScopesAndPutsTheRightTypeFirst) {
    const auto names =
        offered(type_in_main("{ float gone; }\nfloat near = 1.;\nvec2 st = |\nfloat later = 1.;\n}"));
    EXPECT_THAT(names, IsSupersetOf({"near", "uSize", "twice", "smoothstep", "gl_FragCoord", "Light"}));
    for (const char* hidden : {"gone", "later", "x", "gl_Position", "EmitVertex", "uniform"})
        EXPECT_THAT(names, Not(Contains(hidden)));
    EXPECT_EQ(offered(type_in_main("float near = 1.;\nvec2 st = |;\n}")).at(0), "vST");
    EXPECT_THAT(offered(type_in_main("float near = 1.;\nif (near < 1.) {\nne|")), Contains("near"));
    EXPECT_THAT(offered(type_in_main("// a remark|\n}")), IsEmpty());
    EXPECT_THAT(offered(type_in_main("float a = 1.|\n}")), IsEmpty());
}

TEST_F(Features, CompletionKnowsMembersAndSwizzles) {
    EXPECT_THAT(offered(type_in_main("vec3 c = uLights[1].|\nfloat b = 1.;\n}")),
                ElementsAre("color", "power"));
    EXPECT_THAT(offered(type_in_main("float a = vST.|")),
                testing::UnorderedElementsAre("x", "y", "xy", "r", "g", "rg", "s", "t", "st"));
    EXPECT_THAT(offered(type_in_main("normalize(uLights[0].color).zy|;\n}")), IsSupersetOf({"zy", "zyx"}));
}

TEST_F(Features, CompletionOffersWhatOtherFilesSupply) {
    EXPECT_THAT(offered(type("a.frag", "#version 330\nin vec2 |")), ElementsAre("vST"));
    EXPECT_THAT(offered(type("a.frag", "uniform float |")), IsSupersetOf({"uSize", "Timer"}));
    EXPECT_THAT(offered(type("a.frag", "#include \"lib/|")), ElementsAre("dots.glsl"));
}

TEST_F(Features, CompletionInASceneKnowsCommandsFilesAndUniforms) {
    EXPECT_THAT(offered(type("a.glib", "Sph|")), Contains("Sphere"));
    EXPECT_THAT(offered(type("a.glib", "Fragment a.|")), ElementsAre("a.frag", "lib/"));
    EXPECT_THAT(offered(type("a.glib", "Vertex a.vert\nProgram P \\\n  |")), ElementsAre("uSize"));
    EXPECT_THAT(offered(type("a.glib", "Vertex a.vert\nProgram P uSize <0 |")), IsEmpty());
    EXPECT_THAT(offered(type("a.glib", "Variable uLift 1\nScale $(2 * |")),
                IsSupersetOf({"uLift", "Timer", "sin"}));
    EXPECT_THAT(offered(type("a.glib", "Blend |")), ElementsAre("on", "off"));
}

TEST_F(Features, SignatureHelpCountsTheArgumentsOfTheInnermostCall) {
    EXPECT_EQ(active_parameter(type_in_main("float a = clamp(twice(1.), (1. + |")), "T low");
    EXPECT_EQ(active_parameter(type_in_main("float a = clamp(twice(|")), "float x");
    EXPECT_EQ(active_parameter(type_in_main("Light a = Light(vec3(1., 0., 0.), |")), "float power");
    EXPECT_EQ(active_parameter(type("a.glib", "Rotate 30 |")), "x");
    EXPECT_EQ(active_parameter(type("a.glib", "Texture2D 5 |")), "file");
    EXPECT_EQ(active_parameter(type("a.glib", "Scale $(mix(1, |")), "b");
}

TEST_F(Features, DefinitionCrossesStagesIncludesAndTheScene) {
    EXPECT_THAT(defined_at(open("a.frag", "dots(")), ElementsAre("dots.glsl:2"));
    EXPECT_THAT(defined_at(open("a.frag", "vST;")), ElementsAre("a.vert:3"));
    EXPECT_THAT(defined_at(open("a.frag", "lib/")), ElementsAre("dots.glsl:1"));
    EXPECT_THAT(defined_at(open("lib/dots.glsl", "uSize")), ElementsAre("a.frag:2"));
    EXPECT_THAT(defined_at(open("a.glib", "uSize")), testing::UnorderedElementsAre("a.vert:2", "a.frag:2"));
    EXPECT_THAT(defined_at(open("a.glib", "a.vert")), ElementsAre("a.vert:1"));
}

TEST_F(Features, RenameReachesEverySceneThatSharesAFile) {
    saved_.write("/p/b.glib",
                 "Variable uSize 1\nVertex a.vert\nFragment b.frag\nProgram P\nScale $(2 * uSize)\nSphere\n"
                 "Keytimes uSize 0 1 1 2\nPreset one\nPresetValue uSize = 2\n");
    saved_.write("/p/b.frag",
                 "#define HALF (uSize / 2.)\nuniform float uSize;\nfloat f(float uSize) { return uSize; }\n"
                 "void main() {\n#ifdef OLD\nfloat a = uSize;\n#endif\ngl_FragColor = vec4(HALF); }");
    ASSERT_EQ(renamed(open("lib/dots.glsl", "uSize"), "uWidth"), "");
    for (const char* name : {"a.glib", "a.vert", "a.frag", "lib/dots.glsl", "b.glib"})
        EXPECT_THAT(text_of(name), testing::AllOf(HasSubstr("uWidth"), Not(HasSubstr("uSize")))) << name;
    EXPECT_EQ(text_of("b.frag"),
              "#define HALF (uWidth / 2.)\nuniform float uWidth;\nfloat f(float uSize) { return uSize; }\n"
              "void main() {\n#ifdef OLD\nfloat a = uWidth;\n#endif\ngl_FragColor = vec4(HALF); }");
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Features, RenameOfAMemberReachesTheScene) {
    type("a.glib", "Fragment a.frag\nProgram P uLights[0].power 1\nSphere");
    ASSERT_EQ(renamed(type_in_main("gl_FragColor = vec4(uLights[0].po|wer);\n}"), "watts"), "");
    EXPECT_THAT(text_of("a.glib"), HasSubstr("uLights[0].watts 1"));
    EXPECT_THAT(text_of("a.frag"), Not(HasSubstr("power")));
}

TEST_F(Features, RenameRefusesWhatWouldChangeTheMeaning) {
    EXPECT_THAT(renamed(open("a.frag", "vST"), "uSize"), HasSubstr("is already declared at"));
    EXPECT_THAT(renamed(open("a.frag", "vST"), "vec3"), HasSubstr("reserves"));
    EXPECT_THAT(renamed(open("a.frag", "vST"), "a b"), HasSubstr("is not a name"));
    EXPECT_THAT(renamed(open("a.frag", "gl_FragColor"), "c"), HasSubstr("built in"));
    EXPECT_THAT(renamed(open("a.frag", "main"), "start"), HasSubstr("starts there"));
    EXPECT_THAT(renamed(type("a.frag", "uniform float Ti|mer;"), "t"), HasSubstr("glibview sets it"));
}

TEST_F(Features, TheOutlineNestsMembersAndValues) {
    const auto shader = language::outline(type_in_main("}"));
    ASSERT_EQ(shader.size(), 6);
    EXPECT_EQ(shader[2].children.at(1).name, "power");
    EXPECT_EQ(shader[4].detail, "float twice(float x)");
    const auto scene = language::outline(type("a.glib", "For i 1 2\nProgram P uA 1\nSphere\nEndFor"));
    EXPECT_EQ(scene.at(0).children.at(0).children.at(0).name, "uA");
    EXPECT_EQ(scene.at(0).extent.end().line(), 4);
}

TEST_F(Features, OnlyColoursGetSwatchesAndAPickerChangesOnlyTheNumbers) {
    const auto shader = language::color_swatches(
        type_in_main("vec3 normal = vec3(0., 0., 1.);\nvec3 sky = vec3( .5,.75, 1 );\n}"));
    ASSERT_EQ(shader.size(), 1);
    EXPECT_EQ(shader[0].color, glm::vec4(.5, .75, 1, 1));
    EXPECT_EQ(language::recolored(shader[0], {1, 0, .25, 1}), "vec3( 1.0,0.0, 0.25 )");
    const auto scene =
        language::color_swatches(type("a.glib", "glColor3ub 255 0 51\nProgram P uC {1 0 0 .5} uV [1 0 0]"));
    ASSERT_EQ(scene.size(), 2);
    EXPECT_EQ(language::recolored(scene[0], {0, 1, 0, 1}), "0 255 0");
}

TEST_F(Features, AddingASliderKeepsTheValueAndEndsTheWarning) {
    const auto add_slider = [&](const Document& document) {
        const auto actions = language::control_actions(workspace_, document, cursor_);
        ASSERT_EQ(actions.size(), 1);
        EXPECT_EQ(actions[0].fix.title, "Add a slider for this");
        apply(actions[0].fix);
    };
    EXPECT_THAT(
        language::control_actions(workspace_, open("a.frag", "uSize"), text_of("a.frag").find("uSize")),
        IsEmpty());
    type("a.glib", "Fragment a.frag\r\nProgram P \\\r\n  uA 3 # three\r\nSphere");
    type("a.frag", "uniform float uA, uB = -2., uC;\nvoid main() { gl_FragColor = vec4(uA, uB, uC, 1.); }");
    add_slider(open("a.frag", "uA"));
    add_slider(open("a.frag", "uB"));
    EXPECT_EQ(text_of("a.glib"),
              "Fragment a.frag\r\nProgram P \\\r\n  uA <0 3 6>  \\\r\n  uB <-4 -2 4> # three\r\nSphere");
    EXPECT_THAT(problems(), ElementsAre("a.frag:1 unset-uniform"));
    add_slider(open("a.frag", "uC"));
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Features, AddingASliderToAShaderAloneMakesItsScene) {
    const Document document =
        type("b.frag", "uniform float u|Ka;\nvoid main() { gl_FragColor = vec4(uKa); }");
    const auto actions = language::control_actions(workspace_, document, cursor_);
    ASSERT_EQ(actions.size(), 1);
    EXPECT_EQ(actions[0].new_file, Path("/p/b.glib"));
    apply(actions[0].fix);
    EXPECT_THAT(hovered(open("b.frag", "uKa")), HasSubstr("on a slider"));
}

} // namespace
} // namespace glibview::test
