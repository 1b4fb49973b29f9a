#include "render/resources/linked_program.hpp"

#include "base/embedded.hpp"

namespace glibview::render {

LinkedProgram link_internal_program(const Driver& driver, std::string_view vertex,
                                    std::string_view fragment) {
    glsl::ProgramSource source{.target = driver.target};
    for (const auto& [stage, name] :
         {std::pair(scene::Stage::vertex, vertex), {scene::Stage::fragment, fragment}})
        source.stages[stage] =
            make_source(to_path(name), std::string(embedded_file(std::string("shaders/").append(name))));
    Diagnostics none;
    return link_program(glsl::rewrite(glsl::analyse(source, nullptr, none), {}));
}

} // namespace glibview::render
