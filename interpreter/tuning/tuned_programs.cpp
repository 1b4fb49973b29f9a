#include "tuning/tuned_programs.hpp"

#include <algorithm>

namespace glibview::tuning {
namespace {

bool is_within_range(const FileValue& written, const scene::Value& value) {
    return std::ranges::all_of(value, [&](double number) {
        return number >= std::min(written.min, written.max) && number <= std::max(written.min, written.max);
    });
}

/// Whether a parameter's line has a problem, so that its value may not be what the user meant.
bool has_problem_on_line(const load::SceneSummary& summary, const scene::Parameter& parameter) {
    return std::ranges::any_of(summary.diagnostics.all(), [&](const Diagnostic& problem) {
        return problem.severity != Severity::note && problem.where.file == parameter.where.file &&
               problem.where.line() == parameter.where.line();
    });
}

void match_saved_values(TunedUniform& tuned, const FileValue& now) {
    const auto save =
        std::ranges::find(tuned.saves.rbegin(), tuned.saves.rend(), now.numbers, &SavedValue::numbers);
    if (save == tuned.saves.rend())
        return;
    if (const scene::Value* value = tuned.option_value ? &*tuned.option_value
                                    : tuned.value      ? &*tuned.value
                                                       : nullptr;
        save == tuned.saves.rbegin() && value != nullptr && *value == save->value)
        tuned.value = tuned.option_value = std::nullopt;
    tuned.saves.erase(tuned.saves.begin(), save.base());
    tuned.file_value = now;
}

void migrate_uniform(TunedUniform& tuned, const FileValue& now, bool is_trusted) {
    FileValue& before = tuned.file_value;
    tuned.is_suspended = now.components != 0 && before.components != 0 && now.components != before.components;
    if (!now.form)
        return;
    match_saved_values(tuned, now);
    if (now.numbers != before.numbers) {
        tuned.is_suspended = true;
        if (is_trusted && now.form == before.form && now.numbers.size() == before.numbers.size())
            tuned = {};
    } else if (const scene::Value* value = tuned.active_value();
               value && (now.min != before.min || now.max != before.max)) {
        tuned.is_suspended = !is_within_range(now, *value);
    }
}

void migrate_program(TunedProgram& program, const load::SceneSummary& summary, std::size_t index) {
    for (const load::Control& control : summary.controls[index]) {
        const auto tuned = program.uniforms.find(control.key.uniform);
        if (tuned == program.uniforms.end())
            continue;
        const auto& parameters = summary.scene.programs[index].parameters;
        migrate_uniform(tuned->second, file_value_for(summary.scene.programs[index], control),
                        control.parameter && !summary.diagnostics.has_errors() &&
                            !has_problem_on_line(summary, parameters[*control.parameter]));
    }
    std::erase_if(program.uniforms, [](const auto& entry) {
        return !entry.second.value && !entry.second.option_value && entry.second.saves.empty();
    });
}

} // namespace

FileValue file_value_of(const scene::Parameter& parameter) {
    FileValue written{parameter.form, parameter.value, parameter.min, parameter.max};
    for (const scene::Keyframe& key : parameter.keys) {
        written.numbers.push_back(key.seconds);
        written.numbers.insert(written.numbers.end(), key.value.begin(), key.value.end());
    }
    return written;
}

FileValue file_value_for(const scene::SceneProgram& program, const load::Control& control) {
    FileValue written =
        control.parameter ? file_value_of(program.parameters[*control.parameter]) : FileValue();
    if (control.type.base != glsl::BaseType::unknown)
        written.components = control.type.components() * std::max(control.type.array_size, 1);
    return written;
}

const scene::Value* TunedUniform::active_value() const {
    if (is_suspended)
        return nullptr;
    return option_value ? &*option_value : value ? &*value : nullptr;
}

TunedPrograms migrate_values(const TunedPrograms& before, const load::SceneSummary& summary,
                             ProgramId& last_id) {
    std::vector<ProgramFingerprint> earlier;
    for (const TunedProgram& program : before)
        earlier.push_back(program.fingerprint);
    const std::vector<ProgramFingerprint> now = fingerprints_of(summary.scene);

    const auto first_removed =
        static_cast<std::size_t>(std::ranges::count(before, false, &TunedProgram::is_removed));

    TunedPrograms after;
    std::vector<bool> is_continued(before.size());
    for (const std::optional<ProgramMatch>& match : match_programs(earlier, first_removed, now)) {
        const std::size_t index = after.size();
        TunedProgram& program = after.emplace_back(match ? before[match->earlier] : TunedProgram());
        if (match)
            is_continued[match->earlier] = true;
        if (!match || match->is_copy)
            program.id = ++last_id;
        program.fingerprint = now[index];
        program.is_removed = false;
        migrate_program(program, summary, index);
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!is_continued[i] && !before[i].uniforms.empty())
            after.emplace_back(before[i]).is_removed = true;
    }
    return after;
}

} // namespace glibview::tuning
