#include "tuning/tuned_programs.hpp"

#include <algorithm>

namespace glibview {
namespace {

bool is_within_range(const Written& written, const Value& value) {
    return std::ranges::all_of(value, [&](double number) {
        return number >= std::min(written.min, written.max) && number <= std::max(written.min, written.max);
    });
}

/// Whether a parameter's line has a problem, so that its value may not be what the user meant.
bool has_problem_on_line(const SceneSummary& summary, const Parameter& parameter) {
    return std::ranges::any_of(summary.diagnostics.all(), [&](const Diagnostic& problem) {
        return problem.severity != Severity::note && problem.where.file == parameter.where.file &&
               problem.where.line() == parameter.where.line();
    });
}

void match_saved_values(TunedUniform& tuned, const Written& now) {
    const auto save =
        std::ranges::find(tuned.saves.rbegin(), tuned.saves.rend(), now.numbers, &SavedValue::numbers);
    if (save == tuned.saves.rend())
        return;
    if (const Value* value = tuned.given   ? &*tuned.given
                             : tuned.value ? &*tuned.value
                                           : nullptr;
        save == tuned.saves.rbegin() && value != nullptr && *value == save->value)
        tuned.value = tuned.given = std::nullopt;
    tuned.saves.erase(tuned.saves.begin(), save.base());
    tuned.written = now;
}

void migrate_uniform(TunedUniform& tuned, const Written& now, bool is_trusted) {
    Written& before = tuned.written;
    tuned.is_set_aside = now.components != 0 && before.components != 0 && now.components != before.components;
    if (!now.form)
        return;
    match_saved_values(tuned, now);
    if (now.numbers != before.numbers) {
        tuned.is_set_aside = true;
        if (is_trusted && now.form == before.form && now.numbers.size() == before.numbers.size())
            tuned = {};
    } else if (const Value* value = tuned.in_force();
               value && (now.min != before.min || now.max != before.max)) {
        tuned.is_set_aside = !is_within_range(now, *value);
    }
}

void migrate_program(TunedProgram& program, const SceneSummary& summary, std::size_t index) {
    for (const Control& control : summary.controls[index]) {
        const auto tuned = program.uniforms.find(control.key.uniform);
        if (tuned == program.uniforms.end())
            continue;
        const auto& parameters = summary.scene.programs[index].parameters;
        migrate_uniform(tuned->second, written_for(summary.scene.programs[index], control),
                        control.parameter && !summary.diagnostics.has_errors() &&
                            !has_problem_on_line(summary, parameters[*control.parameter]));
    }
    std::erase_if(program.uniforms, [](const auto& entry) {
        return !entry.second.value && !entry.second.given && entry.second.saves.empty();
    });
}

} // namespace

Written written_as(const Parameter& parameter) {
    Written written{parameter.form, parameter.value, parameter.min, parameter.max};
    for (const Key& key : parameter.keys) {
        written.numbers.push_back(key.seconds);
        written.numbers.insert(written.numbers.end(), key.value.begin(), key.value.end());
    }
    return written;
}

Written written_for(const Program& program, const Control& control) {
    Written written = control.parameter ? written_as(program.parameters[*control.parameter]) : Written();
    if (control.type.base != glsl::BaseType::unknown)
        written.components = control.type.components() * std::max(control.type.array_size, 1);
    return written;
}

const Value* TunedUniform::in_force() const {
    if (is_set_aside)
        return nullptr;
    return given ? &*given : value ? &*value : nullptr;
}

TunedPrograms carried_over(const TunedPrograms& before, const SceneSummary& summary, ProgramId& last_id) {
    std::vector<ProgramTraits> earlier;
    for (const TunedProgram& program : before)
        earlier.push_back(program.traits);
    const std::vector<ProgramTraits> now = traits_of(summary.scene);

    const auto first_removed =
        static_cast<std::size_t>(std::ranges::count(before, false, &TunedProgram::is_lost));

    TunedPrograms after;
    std::vector<bool> is_continued(before.size());
    for (const std::optional<Lineage>& match : trace_programs(earlier, first_removed, now)) {
        const std::size_t index = after.size();
        TunedProgram& program = after.emplace_back(match ? before[match->earlier] : TunedProgram());
        if (match)
            is_continued[match->earlier] = true;
        if (!match || match->is_twin)
            program.id = ++last_id;
        program.traits = now[index];
        program.is_lost = false;
        migrate_program(program, summary, index);
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!is_continued[i] && !before[i].uniforms.empty())
            after.emplace_back(before[i]).is_lost = true;
    }
    return after;
}

} // namespace glibview
