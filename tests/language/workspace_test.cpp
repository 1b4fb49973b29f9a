#include "language/project.hpp"

namespace glibview::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Problems = Project;

TEST_F(Problems, FollowUnsavedTextAndGoWithTheirQuickFix) {
    open("a.frag");
    EXPECT_THAT(problems(), IsEmpty());
    type("a.frag", "uniform float uSize;\nvoid main() { gl_FragColor = vec4(uSise); }");
    ASSERT_THAT(problems(), ElementsAre("a.frag:2 unknown-name"));
    apply(workspace_.problems().at("/p/a.frag").all()[0].fixes.at(0));
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Problems, IncludeThoseThatNeedTheScene) {
    type("a.glib",
         "Vertex a.vert\nFragment a.frag\nProgram P uSize 1 uOther 2\nTexture2D 5 no.png\nObj no.obj\n");
    EXPECT_THAT(problems(),
                ElementsAre("a.glib:5 missing-file", "a.glib:4 missing-file", "a.glib:3 unknown-uniform"));
    saved_.write("/p/no.png", "not a picture, and never read");
    saved_.write("/p/no.obj", "f 9 9 9");
    EXPECT_THAT(problems(), ElementsAre("a.glib:3 unknown-uniform"));
}

TEST_F(Problems, OfAnIncludedFileAreThoseThatItHasInItsShader) {
    EXPECT_TRUE(open("lib/dots.glsl").analysis->has_scene());
    EXPECT_THAT(problems(), IsEmpty());
    type("lib/dots.glsl", "float dots(vec2 st) { return vST; }");
    EXPECT_THAT(problems(), ElementsAre("dots.glsl:1 type-error"));
}

TEST_F(Problems, OfAShaderAloneLeaveOutWhatASceneWouldBring) {
    EXPECT_FALSE(
        type("toy.frag", "uniform float uA;\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(iTime * uA); }")
            .analysis->has_scene());
    type("helpers.glsl", "float scaled(float x) { return x * uScale; }");
    type("sum.comp",
         "#version 430\nlayout(local_size_x = 1) in;\nvoid main() { uint i = gl_GlobalInvocationID; }");
    EXPECT_THAT(problems(), ElementsAre("sum.comp:3 type-error"));
}

TEST_F(Problems, TheActiveSceneChoosesAShadersStage) {
    saved_.write("/p/scenes/b.glib", "Vertex ../a.frag\nProgram P\nSphere\n");
    EXPECT_EQ(open("a.frag").analysis->loaded().path, "/p/a.glib");
    workspace_.set_active_scene("/p/scenes/b.glib");
    EXPECT_THAT(problems(), testing::Contains("a.frag:5 unknown-name"));
}

TEST_F(Problems, ASceneThatAppearsLaterIsFound) {
    EXPECT_FALSE(type("new.frag", "void main() { gl_FragColor = vec4(1.); }").analysis->has_scene());
    saved_.write("/p/scenes/new.glib", "Fragment ../NEW.frag\nProgram P\nSphere\n");
    EXPECT_TRUE(workspace_.document("/p/new.frag").analysis->has_scene());
}

TEST_F(Problems, NoFeatureFailsOnAFileThatIsCutOffAnywhere) {
    for (const std::string name : {"a.glib", "a.frag"}) {
        const std::string whole = text_of(name);
        for (std::size_t end = 0; end <= whole.size(); ++end) {
            const language::Document document = type(name, whole.substr(0, end));
            language::hover(document, end);
            language::signature_help(document, end);
            language::control_actions(workspace_, document, end);
            language::outline(document);
            EXPECT_EQ(language::complete(workspace_, document, end).replaced.end().offset, end);
            for (const language::SemanticToken& token : language::semantic_tokens(document))
                EXPECT_LE(token.offset + token.length, end);
        }
    }
}

} // namespace
} // namespace glibview::test
