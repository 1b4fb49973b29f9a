#include "tuning/tuned_values.hpp"

#include <algorithm>

namespace glibview::tuning {

TunedValues::TunedValues(TunedPrograms restored) : baseline_(std::move(restored)) {
    for (TunedProgram& program : baseline_)
        program.id = ++last_id_;
}

bool TunedValues::update_scene(std::shared_ptr<const load::SceneSummary> summary) {
    const bool was_complete = summary_ && !is_truncated() &&
                              !summary->scene.source->text().starts_with(text()) &&
                              !summary_->diagnostics.has_errors();
    if (was_complete)
        commit_baseline();
    summary_ = std::move(summary);
    current_ = migrate_values(baseline_, *summary_, last_id_);
    gather_values();
    return was_complete;
}

void TunedValues::replace(TunedPrograms restored) {
    baseline_ = std::move(restored);
    for (TunedProgram& program : baseline_)
        program.id = ++last_id_;
    current_ = migrate_values(baseline_, *summary_, last_id_);
    gather_values();
}

bool TunedValues::is_truncated() const {
    // A file that ends with a whole line may have been shortened on purpose, and has no half-written value.
    return baseline_text_ && baseline_text_->text().size() > text().size() &&
           baseline_text_->text().starts_with(text()) && !text().ends_with('\n');
}

void TunedValues::commit_baseline() {
    baseline_ = current_;
    baseline_text_ = summary_->scene.source;
}

void TunedValues::gather_values() {
    values_.clear();
    for (std::size_t index = 0; index < summary_->controls.size(); ++index) {
        const auto& uniforms = current_[index].uniforms;
        for (const load::Control& control : summary_->controls[index]) {
            const auto tuned = uniforms.find(control.key.uniform);
            if (const scene::Value* value = tuned == uniforms.end() ? nullptr : tuned->second.active_value())
                values_[control.key] = *value;
        }
    }
    ++revision_;
}

std::size_t TunedValues::index_of(ProgramId id) const {
    return static_cast<std::size_t>(std::ranges::find(current_, id, &TunedProgram::id) - current_.begin());
}

const load::Control* TunedValues::control_of(const UniformId& id) const {
    if (index_of(id.program) >= summary_->controls.size())
        return nullptr;
    for (const load::Control& control : summary_->controls[index_of(id.program)]) {
        if (control.key.uniform == id.uniform)
            return &control;
    }
    return nullptr;
}

std::optional<UniformId> TunedValues::id_of(const scene::ParameterKey& key) const {
    for (std::size_t index = 0; index < summary_->controls.size(); ++index) {
        if (std::ranges::count(summary_->controls[index], key, &load::Control::key) > 0)
            return UniformId{current_[index].id, key.uniform};
    }
    return std::nullopt;
}

std::vector<UniformId> TunedValues::tuned() const {
    std::vector<UniformId> ids;
    for (const TunedProgram& program : current_) {
        for (const auto& [name, uniform] : program.uniforms) {
            if (uniform.value || uniform.option_value)
                ids.push_back({program.id, name});
        }
    }
    return ids;
}

std::optional<scene::Value> TunedValues::users_value(const UniformId& id) const {
    const load::Control* control = control_of(id);
    const auto found = control != nullptr ? values_.find(control->key) : values_.end();
    return found == values_.end() ? std::nullopt : std::optional(found->second);
}

scene::Value TunedValues::files_value(const UniformId& id) const {
    const load::Control* control = control_of(id);
    if (control == nullptr || !control->parameter)
        return {};
    const scene::Parameter& parameter =
        summary_->scene.programs[index_of(id.program)].parameters[*control->parameter];
    return parameter.keys.empty() && !parameter.first_output ? parameter.value : scene::Value();
}

TunedUniform* TunedValues::uniform_to_set(const UniformId& id) {
    const std::size_t index = index_of(id.program);
    if (index == current_.size())
        return nullptr;
    TunedUniform& uniform = current_[index].uniforms[id.uniform];
    if (const load::Control* control = control_of(id))
        uniform.file_value = file_value_for(summary_->scene.programs[index], *control);
    uniform.is_suspended = false;
    return &uniform;
}

void TunedValues::set(const UniformId& id, std::optional<scene::Value> value) {
    if (TunedUniform* uniform = uniform_to_set(id)) {
        uniform->option_value.reset();
        uniform->value = std::move(value);
    }
    commit_baseline();
    gather_values();
}

void TunedValues::set_from_option(const UniformId& id, scene::Value value) {
    const std::size_t index = index_of(id.program);
    if (const auto& uniforms = current_[index].uniforms; uniforms.contains(id.uniform) && !users_value(id))
        set(id, std::nullopt); // A suspended value would otherwise come back with the wrong FileValue.
    uniform_to_set(id)->option_value = std::move(value);
    commit_baseline();
    gather_values();
}

void TunedValues::record_saved(const scene::Scene& saved) {
    for (std::size_t index = 0; index < std::min(saved.programs.size(), summary_->controls.size()); ++index) {
        for (const scene::Parameter& parameter : saved.programs[index].parameters) {
            const auto tuned = current_[index].uniforms.find(parameter.name);
            if (tuned == current_[index].uniforms.end() || !parameter.keys.empty())
                continue;
            if (const scene::Value* value = tuned->second.active_value())
                tuned->second.saves.push_back({parameter.value, *value});
        }
    }
    commit_baseline();
    ++revision_;
}

const TunedPrograms& TunedValues::to_store() const {
    return !summary_ || is_truncated() || summary_->diagnostics.has_errors() ? baseline_ : current_;
}

} // namespace glibview::tuning
