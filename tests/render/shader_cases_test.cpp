#include "glsl/shader_cases.hpp"
#include "render/gl/headless_context.hpp"
#include "render/resources/linked_program.hpp"

namespace glibview::test {
namespace {

std::string ask_driver(const render::Driver& driver, const ShaderCase& shaders) {
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = analyse_case(shaders, diagnostics);
    const glsl::RewrittenProgram rewritten = rewrite(program, {});
    if (!program.failed && render::driver_can_compile(driver, rewritten, diagnostics))
        render::report_build_logs(render::link_program(rewritten), program, rewritten, diagnostics);
    return headlines(diagnostics);
}

TEST(ShadersOnTheDriver, SayWhatTheTablesSay) {
    const auto context = render::HeadlessContext::create();
    ASSERT_TRUE(context) << context.error();
    const std::vector<ShaderCase> cases = shader_cases();
    ASSERT_FALSE(cases.empty());
    for (const ShaderCase& shaders : cases)
        EXPECT_EQ(ask_driver((*context)->driver(), shaders), shaders.part("says")) << shaders.name;
}

TEST(ShadersOnTheDriver, GetALaterVersionOnlyWhereTheDriverHasIt) {
    const auto context = render::HeadlessContext::create();
    ASSERT_TRUE(context) << context.error();
    const ShaderCase packing{
        .parts = {{"a.frag", "#version 430 compatibility\n"
                             "void main() { gl_FragColor = unpackHalf2x16(1u).xyxy; }"}}};
    const std::string refusal =
        "a.frag:2:30: error: 'unpackHalf2x16' needs GLSL 4.20, but this graphics driver stops at 4.10\n";
    render::Driver driver = (*context)->driver();
    EXPECT_EQ(ask_driver(driver, packing), driver.glsl_version > 410 ? "" : refusal);
    driver.glsl_version = 410;
    EXPECT_EQ(ask_driver(driver, packing), refusal);
}

} // namespace
} // namespace glibview::test
