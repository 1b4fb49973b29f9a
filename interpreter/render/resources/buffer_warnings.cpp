#include "render/resources/storage_buffers.hpp"

#include "glsl/semantics/shader.hpp"
#include "render/command_fixes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::render {
namespace {

struct BufferNeed {
    bool has_counters = false;
    int binding = 0;
    std::size_t bytes = 0; ///< An array with no size counts as one element.
};

std::vector<BufferNeed> buffer_needs(GLuint program) {
    std::vector<BufferNeed> needs;
    for (const GLenum kind : {GL_SHADER_STORAGE_BLOCK, GL_ATOMIC_COUNTER_BUFFER}) {
        GLint count = 0;
        glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
        for (GLuint i = 0; i < static_cast<GLuint>(count); ++i) {
            constexpr std::array<GLenum, 2> asked{GL_BUFFER_BINDING, GL_BUFFER_DATA_SIZE};
            std::array<GLint, 2> answers{};
            glGetProgramResourceiv(program, kind, i, 2, asked.data(), 2, nullptr, answers.data());
            needs.push_back(
                {kind == GL_ATOMIC_COUNTER_BUFFER, answers[0], static_cast<std::size_t>(answers[1])});
        }
    }
    return needs;
}

/// The first variable of that buffer which main() reaches, if any.
/// A driver also lists blocks that are never used.
std::optional<Location> first_user(const glsl::ShaderProgram& shaders, const BufferNeed& need) {
    for (const auto& shader : shaders.shaders.items) {
        for (const glsl::Variable& variable :
             shader ? std::span(shader->variables) : std::span<const glsl::Variable>()) {
            const bool is_of_kind = need.has_counters ? variable.type.name() == "atomic_uint"
                                                      : variable.storage == glsl::Storage::buffer;
            if (!is_of_kind || (!variable.is_read() && !variable.is_written()))
                continue;
            const glsl::Index declaration =
                variable.block != glsl::none ? variable.block : variable.declaration;
            const auto* item = find_layout(shader->declarations[declaration], "binding");
            const bool has_binding = item != nullptr && item->expression != glsl::none;
            if ((has_binding ? shader->expressions[item->expression].value : 0) == need.binding)
                return shader->where(variable.token);
        }
    }
    return std::nullopt;
}

std::string buffer_command(const BufferNeed& need, int counters_name) {
    return need.has_counters
               ? fmt::format("AtomicCounterBuffer {} {} {}", counters_name, need.bytes / 4, need.binding)
               : fmt::format("Buffer {} {}", need.binding, need.bytes);
}

} // namespace

void warn_about_buffers(const LinkedProgram& linked, const glsl::ShaderProgram& shaders,
                        const load::SceneSummary& summary, Diagnostics& diagnostics) {
    const std::vector<scene::Buffer>& buffers = summary.scene.compute.buffers;
    for (const BufferNeed& need : buffer_needs(linked.name)) {
        const auto user = first_user(shaders, need);
        if (!user)
            continue;
        const auto buffer = std::ranges::find_if(buffers, [&](const scene::Buffer& one) {
            return one.binding == need.binding && one.counters_name.has_value() == need.has_counters;
        });
        const std::string_view more = need.has_counters ? "" : ", with more bytes for a longer array";
        int free_name = need.binding;
        while (std::ranges::count(buffers, free_name, &scene::Buffer::counters_name) > 0)
            ++free_name;
        const std::size_t padding = need.has_counters ? 0 : 15; // A block's size is rounded up to a vec4's.
        if (buffer == buffers.end()) {
            const std::string command = buffer_command(need, free_name);
            std::vector<Fix> fixes;
            if (!summary.generated) // Otherwise there is no scene file to edit.
                fixes.push_back(line_insertion_above({summary.scene.source}, command));
            diagnostics.warning(
                "no-buffer"_code, *user,
                fmt::format("'{}' is on binding {}, which has no buffer; add '{}' to the scene{}",
                            user->text(), need.binding, command, more),
                std::move(fixes));
        } else if (buffer->bytes + padding < need.bytes) {
            const std::string command = buffer_command(need, buffer->counters_name.value_or(0));
            diagnostics.add({fmt::format("this is too small for what {} declares; write '{}'{}",
                                         file_and_line(*user), command, more),
                             buffer->where,
                             "no-buffer"_code,
                             Severity::warning,
                             {{*user, "the shader declares the buffer here"}},
                             rewrite_command(buffer->where, command)});
        }
    }
}

} // namespace glibview::render
