#include "glsl/front_end.hpp"

#include <cstdlib>

namespace {

using namespace glibview;

glsl::ShaderProgram analysed_program() {
    glsl::ProgramSource source;
    source.stages[scene::Stage::vertex] = make_source(
        "a.vert", "varying vec2 st;\nvoid main() { st = gl_Vertex.xy; gl_Position = ftransform(); }");
    source.stages[scene::Stage::fragment] =
        make_source("a.frag", "varying vec2 st;\nuniform sampler2D texture;\n"
                              "void main() {\n"
                              "vec4 half = texture2D(texture, st);\n"
                              "gl_FragColor = hlaf;\n"
                              "gl_FragColor = st;\n}");
    Diagnostics diagnostics;
    return glsl::analyse(source, {}, diagnostics);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const glsl::ShaderProgram program = analysed_program();
    static const glsl::RewrittenProgram rewritten = rewrite(program, {});
    const std::string_view log(reinterpret_cast<const char*>(data), size);
    for (const bool failed : {false, true}) {
        Diagnostics compiling;
        Diagnostics linking;
        explain_compile_log(log, failed, program, scene::Stage::fragment,
                            rewritten.stages[scene::Stage::fragment].value(), compiling);
        explain_link_log(log, failed, program, rewritten, linking);
        // Whatever the log says, a failure is reported, and nothing else is an error.
        if (compiling.has_errors() != failed || linking.has_errors() != failed)
            std::abort();
        to_string(compiling);
    }
    return 0;
}
