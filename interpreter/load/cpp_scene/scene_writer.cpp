#include "load/cpp_scene/scene_writer.hpp"

#include "glib/operations.hpp"
#include "glsl/syntax/tokenizer.hpp"
#include "load/sceneless/scene_draft.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::load {
namespace {

bool is_same_period(double a_seconds, double b_seconds) {
    return std::abs(a_seconds - b_seconds) <= 1e-5 * a_seconds;
}

/// Finds the period for the scene's Timer. Keytimes can follow only that, so a curve's period comes first.
struct PeriodFinder {
    double of_curve = 0;
    double of_clock = 0;
    double last_key = 0;

    void visit(std::span<const cpp::Number> numbers) {
        for (const cpp::Number& number : numbers) {
            if (!number.formula)
                continue;
            if (const auto& curve = number.formula->curve) {
                of_curve = of_curve > 0 ? of_curve : curve->period_seconds;
                last_key = std::max(last_key, curve->keys.back().seconds);
            }
            if (number.formula->clock && of_clock == 0)
                of_clock = number.formula->clock->period_seconds;
            visit(number.formula->operands);
        }
    }
};

double timer_period_of(const cpp::Program& program) {
    PeriodFinder finder;
    const cpp::ShaderInputs* visited = nullptr;
    for (const cpp::Draw& draw : program.draws) {
        if (std::exchange(visited, draw.inputs.get()) != draw.inputs.get()) {
            for (const cpp::UniformValue& uniform : visited->uniforms)
                finder.visit(uniform.components);
        }
        for (const auto& transform : draw.matrix)
            finder.visit(transform->arguments);
        finder.visit(draw.color);
    }
    return finder.of_curve > 0 ? finder.of_curve : finder.last_key > 0 ? finder.last_key : finder.of_clock;
}

template <class Relocate>
void for_each_place(scene::Scene& scene, const Relocate& relocate) {
    relocate(scene.camera.look_at_where);
    relocate(scene.timer_where);
    for (scene::SceneProgram& program : scene.programs) {
        relocate(program.where);
        relocate(program.extent);
        for (std::optional<scene::FileName>& file : program.files.items) {
            if (file)
                relocate(file->where);
        }
        for (scene::Parameter& parameter : program.parameters) {
            relocate(parameter.where);
            relocate(parameter.value_where);
            parameter.keys_where = {}; // keytimes_command() has said what there is to say about the keys.
        }
    }
    for (scene::Texture& texture : scene.textures) {
        relocate(texture.where);
        for (scene::FileName& file : texture.files)
            relocate(file.where);
    }
    for (scene::Draw& draw : scene.draws) {
        relocate(draw.where);
        if (auto* model = std::get_if<scene::shape::ModelFile>(&draw.shape))
            relocate(model->file.where);
    }
}

} // namespace

std::string number_text(double number) {
    return fmt::format("{}", static_cast<float>(number) + 0.F);
}

std::pair<double, double> range_of(const cpp::KeyedCurve& curve) {
    const auto [low, high] = std::ranges::minmax_element(curve.keys, {}, &scene::Keyframe::value);
    return {low->value.front(), high->value.front()};
}

SceneWriter::SceneWriter(const cpp::Program& program, Source opened, Diagnostics& notes)
    : opened_(std::move(opened)), notes_(notes), period_seconds_(timer_period_of(program)) {
    if (period_seconds_ > 0)
        add(Section::settings, fmt::format("Timer {}\n", number_text(period_seconds_)));
}

void SceneWriter::add(Section section, std::string lines, const Location& where) {
    size_bytes_ += lines.size();
    sections_[static_cast<std::size_t>(section)].push_back(
        {std::move(lines), where.file ? where : Location{opened_}});
}

void SceneWriter::note(const Location& where, std::string message) {
    notes_.note("unread-cpp"_code, where, std::move(message));
}

std::string SceneWriter::new_variable(const std::string& stem) {
    const int count = ++variable_counts_[stem];
    return count == 1 ? stem : fmt::format("{}_{}", stem, count);
}

std::string SceneWriter::slider_argument(const std::string& stem, const std::string& slider,
                                         const Location& where) {
    const auto [entry, is_new] =
        arguments_.try_emplace(fmt::format("{} {} {}", stem, where.file->name(), where.offset));
    if (is_new) {
        entry->second = new_variable(stem);
        add(Section::variables, fmt::format("Variable {} {}\n", entry->second, slider), where);
        note(where, fmt::format("glibview can't work out a number of this call, so it has the slider '{}'",
                                entry->second));
    }
    return "$" + entry->second;
}

std::string SceneWriter::keytimes_command(std::string_view name, const cpp::KeyedCurve& curve) {
    const double last_seconds = curve.keys.back().seconds;
    if (curve.period_seconds > 0 && !is_same_period(curve.period_seconds, period_seconds_))
        note(curve.where,
             fmt::format("this animation repeats after {} seconds, but a scene has one period, which is {}",
                         number_text(curve.period_seconds), number_text(period_seconds_)));
    else if (last_seconds > period_seconds_ && !is_same_period(last_seconds, period_seconds_))
        notes_.note("keys-past-timer"_code, curve.where,
                    fmt::format("the time that '{}' is given starts again before it reaches the last key",
                                curve.name));
    std::string command = fmt::format("Keytimes {}", name);
    for (const scene::Keyframe& key : curve.keys)
        command += fmt::format("  {:.6g} {}", key.seconds, number_text(key.value.front()));
    return command + '\n';
}

std::string SceneWriter::clock_expression(const cpp::Clock& clock) const {
    const bool is_timer = clock.period_seconds > 0 && is_same_period(clock.period_seconds, period_seconds_);
    std::string text = is_timer ? "Timer"
                       : clock.period_seconds > 0
                           ? fmt::format("mod(u_time, {})", number_text(clock.period_seconds))
                           : "u_time";
    const std::string factor = number_text(clock.scale * (is_timer ? clock.period_seconds : 1));
    if (factor == "1" && clock.offset == 0)
        return text;
    return fmt::format("({} * {}{})", factor, text,
                       clock.offset == 0 ? "" : " + " + number_text(clock.offset));
}

std::string SceneWriter::expression(const cpp::Number& number) {
    if (!number.formula)
        return number_text(number.value);
    const cpp::Formula& formula = *number.formula;
    if (formula.clock)
        return clock_expression(*formula.clock);
    if (formula.curve) {
        const auto [entry, is_new] =
            arguments_.try_emplace(keytimes_command(formula.curve->name, *formula.curve));
        if (is_new) {
            // The ending keeps the Variable from feeding a uniform of the same name.
            entry->second = new_variable(program_word(formula.curve->name) + "_keys");
            const auto [low, high] = range_of(*formula.curve);
            add(Section::variables,
                fmt::format("Variable {} <{} {} {}>\n{}", entry->second, number_text(low),
                            number_text(number.value), number_text(high),
                            keytimes_command(entry->second, *formula.curve)),
                formula.curve->where);
        }
        return entry->second;
    }
    std::vector<std::string> operands;
    for (const cpp::Number& operand : formula.operands)
        operands.push_back(expression(operand));
    if (formula.operation == glib::conditional_operator)
        return fmt::format("({} ? {} : {})", operands[0], operands[1], operands[2]);
    if (glsl::is_word_character(formula.operation.front()))
        return fmt::format("{}({})", formula.operation, fmt::join(operands, ", "));
    return operands.size() == 1 ? fmt::format("({}{})", formula.operation, operands[0])
                                : fmt::format("({} {} {})", operands[0], formula.operation, operands[1]);
}

std::string SceneWriter::argument(const cpp::Number& number) {
    std::string text = expression(number);
    if (!number.formula)
        return text;
    return text.starts_with('(') || !text.ends_with(')') ? '$' + text : fmt::format("$({})", text);
}

std::vector<SceneWriter::Chunk> SceneWriter::all_chunks() const {
    std::vector<Chunk> chunks{{"##OpenGL GLIB\n", {opened_}}};
    for (const std::vector<Chunk>& section : sections_) {
        if (!section.empty() && !section.front().lines.starts_with('\n'))
            chunks.back().lines += '\n';
        chunks.insert(chunks.end(), section.begin(), section.end());
    }
    return chunks;
}

std::string SceneWriter::text() const {
    std::string whole;
    for (const Chunk& chunk : all_chunks())
        whole += chunk.lines;
    return whole;
}

scene::Scene SceneWriter::build() {
    std::map<std::size_t, Location> origins; // The key is the offset at which a chunk ends.
    std::string whole;
    for (const Chunk& chunk : all_chunks())
        origins.try_emplace((whole += chunk.lines).size(), chunk.where);
    const auto relocate = [&](Location& place) {
        if (const auto origin = origins.upper_bound(place.offset); place.file)
            place = origin == origins.end() ? Location{opened_} : origin->second;
    };

    Diagnostics problems;
    scene::Scene scene = scene::build_scene(make_source(opened_->path(), std::move(whole)), problems);
    for (Diagnostic problem : problems.all()) {
        relocate(problem.where);
        if (problem.severity == Severity::error)
            note(problem.where, "this is left out of the scene: " + problem.message);
    }
    for_each_place(scene, relocate);
    scene.source = opened_;
    for (scene::ExprNode& term : scene.expressions.nodes)
        term.offset = term.length = 0;
    return scene;
}

} // namespace glibview::load
