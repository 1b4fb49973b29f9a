#include "base/limits.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace glibview::scene::commands {
namespace {

constexpr int most_whole = std::numeric_limits<int>::max();
constexpr std::size_t counter_bytes = 4;

void add_buffer(SceneBuilder& builder, const scene::Buffer& buffer) {
    std::vector<scene::Buffer>& buffers = builder.scene.compute.buffers;
    std::size_t bytes = buffer.bytes;
    for (const scene::Buffer& earlier : buffers) {
        const bool is_alike = earlier.counters_name.has_value() == buffer.counters_name.has_value();
        const bool has_name = buffer.counters_name && earlier.counters_name == buffer.counters_name;
        if (has_name || (is_alike && earlier.binding == buffer.binding)) {
            builder.diagnostics.add(
                {.message = fmt::format("line {} already has a buffer of this {}; give this one another",
                                        earlier.where.line(), has_name ? "number" : "binding"),
                 .where = buffer.where,
                 .code = "named-twice"_code,
                 .related = {{earlier.where, "the other buffer is made here"}}});
            return;
        }
        bytes += earlier.bytes;
    }
    if (bytes > limits::buffer_bytes)
        builder.diagnostics.error("limit"_code, buffer.where,
                                  fmt::format("this takes the scene's buffers past the limit of {} MB",
                                              limits::buffer_bytes / limits::megabyte));
    else
        buffers.push_back(buffer);
}

/// Reads a buffer and a range of its counters from a command's first three numbers.
std::optional<step::Counters> counters_of(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    const std::vector<scene::Buffer>& buffers = builder.scene.compute.buffers;
    const auto name = builder.whole_number(command, 0, 0, most_whole);
    if (!name)
        return std::nullopt;
    const auto buffer = std::ranges::find(buffers, name, &scene::Buffer::counters_name);
    if (buffer == buffers.end()) {
        builder.diagnostics.error("no-buffer"_code, command.numbers[0].where,
                                  fmt::format("no AtomicCounterBuffer above this has the number {}", *name));
        return std::nullopt;
    }
    const auto first = builder.whole_number(command, 1, 0, most_whole);
    const auto last = first ? builder.whole_number(command, 2, *first, most_whole) : std::nullopt;
    if (!first || !last)
        return std::nullopt;
    if (const auto count = static_cast<int>(buffer->bytes / counter_bytes); *last >= count) {
        builder.diagnostics.add({.message = fmt::format("the counters of line {} are numbered from 0 to {}",
                                                        buffer->where.line(), count - 1),
                                 .where = command.numbers[2].where,
                                 .code = "bad-argument"_code,
                                 .related = {{buffer->where, "the counters are made here"}}});
        return std::nullopt;
    }
    return step::Counters{static_cast<std::size_t>(buffer - buffers.begin()), *first, *last};
}

} // namespace

void Compute(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    builder.compute.file = FileName{command.words[0].text, command.words[0].where};
    builder.compute.taken_at.reset();
}

void Buffer(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    const auto binding = builder.whole_number(command, 0, 0, limits::buffer_binding);
    const auto bytes = builder.whole_number(command, 1, 1, static_cast<int>(limits::buffer_bytes));
    if (binding && bytes)
        add_buffer(builder, {command.where, *binding, static_cast<std::size_t>(*bytes)});
}

void Dispatch(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    close_open_list(builder);
    if (!builder.scene.programs[builder.program].is_compute()) {
        builder.diagnostics.error("misplaced-command"_code, command.where,
                                  "Dispatch runs a compute shader, so it must follow a Program that has a "
                                  "Compute just above it");
        return;
    }
    scene::Dispatch dispatch{builder.make_draw(command.where, {})};
    dispatch.draw_context.pass = builder.scene.passes.size() - 1;
    std::uint64_t groups = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const auto count = builder.whole_number(command, axis, 1, limits::work_groups_per_axis);
        if (!count)
            return;
        dispatch.groups[axis] = *count;
        groups *= *count;
    }
    if (builder.compute.work_groups + groups > limits::work_groups) {
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("this takes a frame past the limit of {} work groups", limits::work_groups));
        return;
    }
    builder.compute.work_groups += groups;
    builder.add_step(step::RunDispatch{builder.scene.compute.dispatches.size()});
    builder.scene.compute.dispatches.push_back(std::move(dispatch));
}

void ClearR32I(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    const auto texture =
        builder.scene.texture_on(command.integer(0), TextureKind::texture2d, builder.scene.textures.size());
    if (!texture || !builder.scene.textures[*texture].holds_integers())
        report_missing_texture(builder, command.numbers[0], "R32I", "R32I");
    else if (const auto value = builder.whole_number(command, 1, -most_whole - 1, most_whole))
        builder.add_step(step::FillIntegers{*texture, *value});
}

void Image2DRGBA(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    const glib::Number& unit = command.numbers.back();
    const auto texture = texture_2d_on(builder, unit);
    if (texture && builder.scene.textures[*texture].holds_depths())
        builder.diagnostics.error("bad-target"_code, unit.where,
                                  "this unit has a DepthTexture, which can't be an image");
    else if (texture)
        builder.scene.compute.images.push_back({command.where, command.integer(0), *texture});
}

void AtomicCounterBuffer(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    const auto name = builder.whole_number(command, 0, 0, most_whole);
    const auto count = builder.whole_number(command, 1, 1, limits::atomic_counters);
    const auto binding = builder.whole_number(command, 2, 0, limits::buffer_binding);
    if (name && count && binding)
        add_buffer(builder, {command.where, *binding, counter_bytes * *count, name});
}

void SetAtomicCounterBuffer(SceneBuilder& builder, const glib::Command& command) {
    const auto counters = counters_of(builder, command);
    if (const auto value = builder.whole_number(command, 3, 0, most_whole); counters && value)
        builder.add_step(step::SetCounters{*counters, static_cast<std::uint32_t>(*value)});
}

void PrintAtomicCounterBuffer(SceneBuilder& builder, const glib::Command& command) {
    const auto counters = counters_of(builder, command);
    if (!counters)
        return;
    const int printed = builder.compute.printed_counters + counters->last - counters->first + 1;
    if (printed > limits::atomic_counters) {
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("this takes a frame past the limit of {} printed counters", limits::atomic_counters));
        return;
    }
    builder.compute.printed_counters = printed;
    builder.add_step(step::PrintCounters{*counters});
}

} // namespace glibview::scene::commands
