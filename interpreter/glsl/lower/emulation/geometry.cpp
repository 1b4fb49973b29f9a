// A counting run notes how many vertices an invocation emits, and where its strips start. Each of those is
// then made by a run of its own, which stops there.

#include "glsl/lower/emulation/emulated_stage.hpp"
#include "glsl/lower/loop_guards.hpp"

#include <fmt/format.h>

namespace glibview::glsl::emulation {

std::string run_geometry(const EmulatedStage& context) {
    TokenEdits& edits = context.edits;
    for (const Expression& call : context.shader.expressions) {
        if (call.calls("EmitVertex") || call.calls("EndPrimitive"))
            edits.replace(call.token, emulated_name(call.built_in->name));
    }
    const auto words = static_cast<std::size_t>(context.vertices_out + 31) / 32;
    edits.prelude.push_back(
        fmt::format("int glv_emitted = 0; bool glv_starts_strip = true; uint glv_starts[{}];", words));
    edits.prelude.push_back(
        fmt::format("void {}() {{ glv_starts_strip = true; }}", emulated_name("EndPrimitive")));
    edits.prelude.push_back(fmt::format("void {}();", emulated_name("EmitVertex")));
    edits.epilogue.push_back(fmt::format("void {}() {{ if (glv_emitted == {}) return; if (glv_emitted == "
                                         "int(glv_invocation_key.z)) {{ glv_save(0); {} "
                                         "}} "
                                         "if (glv_invocation_key.z < 0. && glv_starts_strip) "
                                         "glv_starts[glv_emitted >> 5] |= 1u << (glv_emitted & 31); "
                                         "glv_starts_strip = false; ++glv_emitted; }}",
                                         emulated_name("EmitVertex"), context.vertices_out,
                                         context.has_loops ? leave_loops_code() : ""));

    std::string start = fmt::format("{} = int(glv_invocation_key.y); {} = int(glv_invocation_key.w);",
                                    emulated_name("gl_InvocationID"), emulated_name("gl_PrimitiveIDIn"));
    std::string save_debug_output = fmt::format("{} = uint(glv_emitted);", word_name(record_word::emitted));
    for (std::size_t word = 0; word < words; ++word) {
        start += fmt::format(" glv_starts[{}] = 0u;", word);
        save_debug_output +=
            fmt::format(" {} = glv_starts[{}];", word_name(record_word::strip_starts + word), word);
    }
    return fmt::format("{} {}(); if (glv_invocation_key.z < 0.) {{ {} }}", start, stage_main,
                       context.writes_debug_output ? "glv_save(0);" : save_debug_output);
}

} // namespace glibview::glsl::emulation
