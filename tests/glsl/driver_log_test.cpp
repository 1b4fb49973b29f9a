#include "glsl/front_end.hpp"
#include "glsl/shader_cases.hpp"

// The wording of the logs is that of real ones in public bug reports, with this shader's lines and names.
namespace glibview::test {
namespace {

constexpr std::string_view typo_shader = "uniform sampler2D uImage; uniform float half;\n"
                                         "void main() {\n"
                                         "    vec3 tint = texture2D(uImgae, gl_FragCoord.xy).rgb;\n"
                                         "    gl_FragColor = vec4(tint, half);\n"
                                         "}\n";
constexpr std::string_view semicolon_shader = "void main() {\n"
                                              "    gl_FragColor = vec4(1.)\n"
                                              "}\n";
constexpr std::string_view sound_shader = "uniform sampler2D texture;\n"
                                          "void main() {\n"
                                          "    gl_FragColor = texture2D(texture, gl_FragCoord.xy);\n"
                                          "}\n";

enum class LogOf { failed_compile, compile, failed_link };

/// In `log`, {2} is the number that the driver has for the user's line 2.
std::string explained(std::string_view text, std::string_view log, LogOf step = LogOf::failed_compile) {
    Diagnostics from_analysis;
    const glsl::ShaderProgram program = analyse_fragment(std::string(text), from_analysis);
    const glsl::RewrittenProgram rewritten = rewrite(program, {});
    const glsl::RewrittenShader& shader = rewritten.stages[scene::Stage::fragment].value();
    const auto added = std::ranges::find(shader.lines, 1, &Location::line) - shader.lines.begin();
    const std::string filled = fmt::format(fmt::runtime(log), 0, added + 1, added + 2, added + 3, added + 4);
    Diagnostics diagnostics;
    if (step == LogOf::failed_link)
        explain_link_log(filled, true, program, rewritten, diagnostics);
    else
        explain_compile_log(filled, step != LogOf::compile, program, scene::Stage::fragment, shader,
                            diagnostics);
    return headlines(diagnostics);
}

TEST(DriverLog, EveryVendorsCascadeFromATypoIsOneMessage) {
    for (const std::string_view log : {
             // Mesa
             "0:{3}(22): error: `uImgae' undeclared\n"
             "0:{3}(14): error: no matching function for call to `texture(error, vec2)'; candidates are:\n"
             "0:{3}(14): error:    vec4 texture(sampler1D, float)\n"
             "0:{3}(14): error: type mismatch\n",
             // NVIDIA, older and newer
             "0({3}) : error C1008: undefined variable \"uImgae\"\n",
             "0({3}) : error C1503: undefined variable \"uImgae\"\r\n",
             // AMD
             "Fragment shader failed to compile with the following errors:\n"
             "ERROR: 0:{3}: error(#143) Undeclared identifier: uImgae\n"
             "ERROR: 0:{3}: error(#216) Vector field selection out of range \"rgb\"\n"
             "ERROR: error(#273) 2 compilation errors.  No code generated\n",
             // Intel on Windows
             "ERROR: 0:{3}: 'uImgae' : undeclared identifier \n"
             "ERROR: 0:{3}: 'texture' : no matching overloaded function found (using implicit conversion) \n"
             "ERROR: 0:{3}: 'rgb' : field selection requires structure, vector, or matrix on left hand side "
             "\n",
             // Apple
             "ERROR: 0:{3}: Use of undeclared identifier 'uImgae'\n"
             "ERROR: 0:{4}: Use of undeclared identifier 'tint'\n",
         }) {
        EXPECT_EQ(explained(typo_shader, log),
                  "a.frag:3:27: error: 'uImgae' undeclared; did you mean 'uImage'?\n")
            << log;
    }
}

TEST(DriverLog, EveryVendorsSyntaxErrorIsMovedToTheMissingSemicolon) {
    for (const std::string_view log : {
             "0:{3}(1): error: syntax error, unexpected '}}', expecting ',' or ';'\n",
             "0({3}) : error C0000: syntax error, unexpected '}}', expecting ',' or ';' at token \"}}\"\n"
             "0({1}) : error C1110: function \"main\" has no return statement\n",
             "ERROR: 0:{3}: error(#132) Syntax error: \"}}\" parse error\n"
             "ERROR: error(#273) 1 compilation errors.  No code generated\n",
             "ERROR: 0:{3}: '}}' : syntax error syntax error\n",
             "ERROR: 0:{3}: '}}' : syntax error: syntax error\n",
         }) {
        EXPECT_EQ(explained(semicolon_shader, log), "a.frag:2:27: error: expected ';' after ')'\n") << log;
    }
}

TEST(DriverLog, OtherMessagesKeepTheDriversWordsWithTheUsersNames) {
    EXPECT_EQ(explained(sound_shader, "ERROR: 0:{1}: Attempt to redeclare 'glvu_texture' as a variable"),
              "a.frag:1:19: error: Attempt to redeclare 'texture' as a variable\n");
    EXPECT_EQ(explained(sound_shader, "ERROR: 0:{3}: 'texture' : no matching overloaded function found"),
              "a.frag:3:20: error: 'texture2D' : no matching overloaded function found\n");
    EXPECT_EQ(explained(sound_shader, "ERROR: 0:{3}: error(#143) Undeclared identifier: glv_FragColor"),
              "a.frag:3:5: error: Undeclared identifier: gl_FragColor\n");
    EXPECT_EQ(explained(sound_shader, "ERROR: 0:{2}: '' :  illegal character"),
              "a.frag:2:1: error: illegal character\n");
}

TEST(DriverLog, ALineThatIsNotTheUsersBlamesTheFile) {
    EXPECT_EQ(explained(sound_shader, "0(1) : error C0201: unsupported version 410"),
              "a.frag: error: unsupported version 410\n");
    EXPECT_EQ(explained(sound_shader, "ERROR: 0:9999: premature end"), "a.frag: error: premature end\n");
}

TEST(DriverLog, WarningsArePassedOnExceptGuessesAboutInitialising) {
    EXPECT_EQ(explained(sound_shader,
                        "0({3}) : warning C7011: implicit cast from \"float\" to \"vec4\"\n"
                        "0({3}) : warning C7050: \"x\" might be used before being initialized\n",
                        LogOf::compile),
              "a.frag:3:5: warning: implicit cast from \"float\" to \"vec4\"\n");
    EXPECT_EQ(explained(sound_shader, "No errors.\n", LogOf::compile), "");
}

TEST(DriverLog, AnUnknownFormatIsShownWhole) {
    EXPECT_EQ(explained(sound_shader, "<<trouble with glv_FragColor>>\nsecond line\n"),
              "a.frag: error: the fragment shader didn't compile; the driver says:\n"
              "<<trouble with gl_FragColor>>\nsecond line\n");
    EXPECT_EQ(explained(sound_shader, ""),
              "a.frag: error: the fragment shader didn't compile, and the driver doesn't say why\n");
}

TEST(DriverLog, ReadsEveryVendorsLinker) {
    const auto linking = [](std::string_view log) {
        return explained(sound_shader, log, LogOf::failed_link);
    };
    EXPECT_EQ(
        linking("error: uniform `glvu_texture' declared as type `int' and type `sampler2D'\n"),
        "a.frag:1:19: error: the shaders didn't link: uniform 'texture' declared as type 'int' and type "
        "'sampler2D'\n");
    EXPECT_EQ(
        linking("Fragment info\n-------------\n0({3}) : error C3002: call to undefined function \"f\"\n"),
        "a.frag:3:5: error: call to undefined function \"f\"\n");
    EXPECT_EQ(linking("Vertex shader(s) failed to link, fragment shader(s) failed to link.\n"
                      "Vertex link error: INVALID_OPERATION.\n"
                      "ERROR: error(#269) More than one varying out variable is bound to the same number\n"
                      "fragment link error: INVALID_OPERATION.\n"
                      "ERROR: error(#269) More than one varying out variable is bound to the same number\n"),
              "glibview: error: the shaders didn't link: More than one varying out variable is bound to the "
              "same number\n");
    EXPECT_EQ(linking("Out of resource error.\n"),
              "glibview: error: the shaders didn't link; the driver says:\nOut of resource error.\n");
    EXPECT_EQ(linking("WARNING: Output of vertex shader 'color' not read by fragment shader\n"
                      "ERROR: Input of fragment shader 'normal' not written by vertex shader\n"),
              "glibview: error: the shaders didn't link: Input of fragment shader 'normal' not written by "
              "vertex shader\n");
}

} // namespace
} // namespace glibview::test
