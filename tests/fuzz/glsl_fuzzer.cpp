#include "glsl/front_end.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace {

using namespace glibview;

/// "//--" separates the stages, of which the fragment stage comes second. A lone shader is both of the first
/// two, unless it has a work group.
glsl::ProgramSource split_stages(std::string_view text) {
    constexpr std::string_view separator = "//--";
    glsl::ProgramSource source{.gstap = text.size() % 2 == 0,
                               .target =
                                   text.size() % 5 < 2 ? glsl::TargetApi::es : glsl::TargetApi::desktop};
    if (text.find("local_size") != std::string_view::npos) {
        source.stages[scene::Stage::compute] = make_source("shader", std::string(text));
        source.target = glsl::TargetApi::desktop;
        return source;
    }
    for (const scene::Stage stage : {scene::Stage::vertex, scene::Stage::fragment, scene::Stage::geometry,
                                     scene::Stage::tess_evaluation, scene::Stage::tess_control}) {
        const std::size_t end = text.find(separator);
        source.stages[stage] = make_source("shader", std::string(text.substr(0, end)));
        if (end != std::string_view::npos)
            text.remove_prefix(end + separator.size());
        else if (stage != scene::Stage::vertex)
            break;
    }
    return source;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const glsl::ProgramSource source = split_stages({reinterpret_cast<const char*>(data), size});
    const Source& first =
        source.stages[source.stages[scene::Stage::compute] ? scene::Stage::compute : scene::Stage::vertex];
    const auto read_include = [&](std::string_view name, const Source& /*from*/) -> Result<Source> {
        return name.empty() ? first : make_source("included", std::string(name));
    };
    Diagnostics diagnostics;
    const glsl::ShaderProgram program = glsl::analyse(source, read_include, diagnostics);
    const bool varied = size % 3 == 0;
    const glsl::RewrittenProgram rewritten = rewrite(program, {varied, varied, varied, varied ? 2 : 1});
    for (const scene::Stage stage : scene::all_stages) {
        const auto& shader = rewritten.stages[stage];
        if (!shader)
            continue;
        if (std::ranges::count(shader->text, '\n') != std::ssize(shader->lines))
            std::abort();
        std::string log;
        for (std::size_t i = 0; i < 4; ++i)
            log += fmt::format("ERROR: 0:{}: 'x' : wrong\n", (size + i) % shader->lines.size() + 1);
        explain_compile_log(log, true, program, stage, *shader, diagnostics);
    }
    to_string(diagnostics);
    return 0;
}
