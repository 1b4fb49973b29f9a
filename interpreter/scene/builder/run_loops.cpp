// Runs loops and objects, after counting what they will cost.

#include "base/fix.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::scene {
namespace {

struct CounterRange {
    double first = 1, last = 0;

    double iterations() const { return std::max(last - first + 1, 0.0); }
};

/// The values that a loop's counter takes. The range is empty after an error.
CounterRange range_of(SceneBuilder& builder, const glib::Command& loop) {
    if (loop.has_error)
        return {};
    std::array<double, 2> ends{};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const auto value = constant_value(builder, loop.numbers[i], "For");
        if (value && *value != std::floor(*value))
            builder.diagnostics.error("bad-argument"_code, loop.numbers[i].where,
                                      fmt::format("For counts in whole numbers, and this is {:g}", *value));
        if (!value || *value != std::floor(*value))
            return {};
        ends[i] = *value;
    }
    if (ends[1] < ends[0] && !loop.has_expressions()) {
        const Location where = spanning(loop.numbers[0].where, loop.numbers[1].where);
        const std::string swapped = fmt::format("{} {}", ends[1], ends[0]);
        builder.diagnostics.warning(
            "bad-argument"_code, where,
            fmt::format("For counts upwards, so this loop never runs; write 'For {} {}'", loop.words[0].text,
                        swapped),
            {replacement(where, swapped)});
    }
    return {ends[0], ends[1]};
}

/// The ObjectBegin that an ObjectInstance names, if it can be run.
std::optional<std::size_t> object_for(SceneBuilder& builder, const glib::Command& instance) {
    const glib::Word& name = instance.words[0];
    const Script& script = builder.script;
    if (const auto found = script.objects.find(name.text); found != script.objects.end())
        return script.statements[found->second].command.has_error ? std::nullopt
                                                                  : std::optional(found->second);
    if (builder.has_reported(name.where))
        return std::nullopt;
    std::vector<std::string> names;
    names.reserve(script.objects.size());
    for (const auto& entry : script.objects)
        names.push_back(entry.first);
    const std::string advice = did_you_mean(name.text, names);
    builder.diagnostics.error("unknown-name"_code, name.where,
                              fmt::format("unknown object '{}'{}", name.text,
                                          advice.empty() ? "; its ObjectBegin must come first" : advice),
                              spelling_fixes(name.where, name.text, names));
    return std::nullopt;
}

/// Counts the commands that loops and objects would run, without running any.
class CostCounter {
public:
    explicit CostCounter(SceneBuilder& builder) : builder_(builder), script_(builder.script) {}

    /// add_loop() and add_instance() add to Script::cost,
    /// and return false at a limit. refusal() then says which.
    bool add_loop(std::size_t index) {
        const ScriptStatement& loop = script_.statements[index];
        const CounterRange range = range_of(builder_, loop.command);
        builder_.flush_diagnostics();
        if (range.iterations() == 0)
            return true;
        if (!add(range.iterations()))
            return false;
        if (std::max(-range.first, range.last) > limits::loop_counter)
            return refuse(fmt::format("a counter is past the limit of {}", limits::loop_counter));
        builder_.names.counters.push_back({loop.command.words[0].text});
        const bool fits = add_iterations(index, range);
        builder_.names.counters.pop_back();
        return fits;
    }

    bool add_instance(const glib::Command& instance) {
        const auto object = object_for(builder_, instance);
        builder_.flush_diagnostics();
        return !object || add_body(*object);
    }

    const std::string& refusal() const { return refusal_; }

private:
    bool add_iterations(std::size_t loop, const CounterRange& range) {
        for (auto value = static_cast<int>(range.first); value <= range.last; ++value) {
            const std::uint64_t before = script_.cost;
            builder_.names.counters.back().value = value;
            if (!add_body(loop))
                return false;
            if (!builder_.names.counters.back().was_read) // Then every iteration costs the same.
                return add(static_cast<double>(script_.cost - before) * (range.last - value));
        }
        return true;
    }

    bool add_body(std::size_t block) {
        if (script_.depth == limits::loop_nesting_depth)
            return refuse(fmt::format("loops and objects nest deeper than the limit of {}",
                                      limits::loop_nesting_depth));
        ++script_.depth;
        bool fits = true;
        for (std::size_t index = block + 1; fits && index < script_.statements[block].end;) {
            const ScriptStatement& statement = script_.statements[index];
            const std::string_view name = statement.command.spec->name;
            fits = add(static_cast<double>(statement.cost)) && (name != "For" || add_loop(index)) &&
                   (name != "ObjectInstance" || add_instance(statement.command));
            index = std::max(index + 1, statement.end);
        }
        --script_.depth;
        return fits;
    }

    bool add(double cost) {
        if (static_cast<double>(script_.cost) + cost > limits::repeated_commands)
            return refuse(
                fmt::format("loops and objects would run more commands than the limit of {} million",
                            limits::repeated_commands / 1'000'000));
        script_.cost += static_cast<std::uint64_t>(cost);
        return true;
    }

    bool refuse(std::string why) {
        refusal_ = std::move(why);
        return false;
    }

    SceneBuilder& builder_;
    Script& script_;
    std::string refusal_;
};

/// Checks the limits that can't be counted beforehand. Returns the message for one that is exceeded, or an
/// empty string.
std::string exceeded_limit(const SceneBuilder& builder) {
    const Scene& scene = builder.scene;
    if (scene.draws.size() + scene.passes.size() > limits::repeated_shapes + 1)
        return fmt::format("the scene has more shapes and passes than the limit of {}",
                           limits::repeated_shapes);
    if (scene.compute.dispatches.size() + scene.compute.images.size() > limits::repeated_dispatches)
        return fmt::format("the scene has more dispatches and image bindings than the limit of {}",
                           limits::repeated_dispatches);
    if (scene.expressions.nodes.size() > limits::frame_expression_nodes)
        return fmt::format("each frame would compute more numbers than the limit of {} million",
                           limits::frame_expression_nodes / 1'000'000);
    return "";
}

void run_body(SceneBuilder& builder, std::size_t block) {
    Script& script = builder.script;
    ++script.depth;
    for (std::size_t index = block + 1; !script.is_stopped && index < script.statements[block].end;) {
        ScriptStatement& statement = script.statements[index];
        statement.has_run = true;
        if (statement.command.spec->name == "For")
            run_loop(builder, index);
        // A nested object was reported when it was read.
        else if (statement.command.spec->name != "ObjectBegin")
            run_command(builder, statement.command);
        script.is_stopped = script.is_stopped || !exceeded_limit(builder).empty();
        index = std::max(index + 1, statement.end);
    }
    --script.depth;
}

void run_iterations(SceneBuilder& builder, std::size_t index) {
    const glib::Command& loop = builder.script.statements[index].command;
    const CounterRange range = range_of(builder, loop);
    builder.flush_diagnostics();
    if (range.iterations() == 0)
        return;
    builder.names.counters.push_back({loop.words[0].text});
    for (auto value = static_cast<int>(range.first); value <= range.last && !builder.script.is_stopped;
         ++value) {
        builder.names.counters.back().value = value;
        run_body(builder, index);
    }
    builder.names.counters.pop_back();
}

void run_object(SceneBuilder& builder, const glib::Command& instance) {
    const auto object = object_for(builder, instance);
    if (!object)
        return;
    // An object has its own matrix stacks, so that it can neither pop what it didn't push,
    // nor leave a push behind.
    MatrixStack model = std::exchange(builder.model, {builder.model.top});
    MatrixStack texture = std::exchange(builder.texture, {builder.texture.top});
    const bool was_editing_texture = builder.editing_texture_matrix;
    run_body(builder, *object);
    builder.model = std::move(model);
    builder.texture = std::move(texture);
    builder.editing_texture_matrix = was_editing_texture;
}

/// Drops the draws of a loop that exceeded a limit, so that the refused scene is quick to load.
void drop_draws_from(Scene& scene, std::size_t first) {
    scene.draws.erase(scene.draws.begin() + static_cast<std::ptrdiff_t>(first), scene.draws.end());
    for (Pass& pass : scene.passes)
        std::erase_if(pass.steps, [&](const Step& step) {
            const auto* shape = std::get_if<step::DrawShape>(&step);
            return shape != nullptr && shape->draw >= first;
        });
}

/// Counts the cost of a loop or an instance, and then runs it. The outermost one gets the error for all that
/// is inside it.
template <class Count, class Run>
void run_within_limits(SceneBuilder& builder, const Location& where, const Count& count, const Run& run) {
    Script& script = builder.script;
    if (script.depth > 0) {
        run();
        return;
    }
    if (script.is_stopped)
        return;
    const std::size_t draws_before = builder.scene.draws.size();
    CostCounter counter(builder);
    const bool fits = count(counter);
    if (fits)
        run();
    if (fits && !script.is_stopped)
        return;
    builder.diagnostics.error("limit"_code, where,
                              "with this, " + (fits ? exceeded_limit(builder) : counter.refusal()));
    script.is_stopped = true;
    drop_draws_from(builder.scene, draws_before);
}

} // namespace

void run_loop(SceneBuilder& builder, std::size_t index) {
    builder.script.statements[index].has_run = true;
    run_within_limits(
        builder, builder.script.statements[index].command.where,
        [&](CostCounter& counter) { return counter.add_loop(index); },
        [&] { run_iterations(builder, index); });
}

void run_instance(SceneBuilder& builder, const glib::Command& command) {
    run_within_limits(
        builder, command.where, [&](CostCounter& counter) { return counter.add_instance(command); },
        [&] { run_object(builder, command); });
}

} // namespace glibview::scene
