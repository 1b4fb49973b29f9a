#include "engine/engine.hpp"

#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <gmock/gmock.h>

namespace glibview::engine::engine_test {
namespace {

using testing::ElementsAre;

class EngineRequests : public testing::Test {
protected:
    template <class Asked>
    Result<typename Asked::Answer> ask(const Asked& request) {
        return engine.reply_to(request).template take<typename Asked::Answer>();
    }

    CompileResult open(std::string_view shader) {
        EXPECT_TRUE(ask(LoadScene{.path = folder.write("a.frag", shader), .bypass_cache = true})->summary);
        return *ask(CompileScene());
    }

    static FrameRequest one_pixel(const CompileResult& scene) { return {scene.id, {}}; }

    test::ScratchFolder folder;
    Engine engine{system::disk()};
};

TEST_F(EngineRequests, TheLastGoodSceneOutlastsBadOnes) {
    const CompileResult red = open("void main() { gl_FragColor = vec4(1., 0., 0., 1.); }");
    const CompileResult bad = open("void main() { gl_FragColor = oops; }");
    EXPECT_FALSE(open("void main() { gl_FragColor = worse; }").is_good);
    EXPECT_THAT(ask(RenderFrame{one_pixel(red)})->picture.rgb, ElementsAre(255, 0, 0));
    EXPECT_FALSE(ask(RenderFrame{one_pixel(bad)}));

    const CompileResult blue = open("void main() { gl_FragColor = vec4(0., 0., 1., 1.); }");
    EXPECT_THAT(ask(DrawFrame{one_pixel(blue)})->image.data, ElementsAre(0, 0, 255, 255));
    EXPECT_FALSE(ask(RenderFrame{one_pixel(red)}));
}

TEST_F(EngineRequests, AFirstFrameHasNoTime) {
    const CompileResult scene = open("void main() { gl_FragColor = vec4(1.); }");
    EXPECT_FALSE(ask(DrawFrame{one_pixel(scene)})->milliseconds);
    const auto start = std::chrono::steady_clock::now();
    const std::optional<double> milliseconds = ask(DrawFrame{one_pixel(scene)})->milliseconds;
    const std::chrono::duration<double, std::milli> whole = std::chrono::steady_clock::now() - start;
    EXPECT_GT(milliseconds.value_or(0), 0);
    EXPECT_LE(milliseconds.value_or(HUGE_VAL), whole.count());
}

TEST_F(EngineRequests, UniformsAreDistinguishedFromVariables) {
    const CompileResult scene = open("#version 330 compatibility\nuniform float uK = .5;\nvoid main() {\n"
                                     "float x = gl_FragCoord.x;\nx *= uK;\ngl_FragColor = vec4(x); }");
    EXPECT_THAT(scene.initial_values, ElementsAre(testing::Pair(testing::_, scene::Value{0.5})));
    std::map<std::string, std::pair<bool, std::vector<int>>> found;
    const auto variables = ask(ListVariables{scene.id});
    for (const ShaderVariable& variable : *variables)
        found[variable.name] = {variable.is_uniform, variable.lines};
    EXPECT_EQ(found["uK"], std::pair(true, std::vector{2}));
    EXPECT_EQ(found["x"], std::pair(false, std::vector{4, 5}));
}

} // namespace
} // namespace glibview::engine::engine_test
