#pragma once

#include "tuning/tuned_programs.hpp"

namespace glibview::tuning {

/// Identifies a uniform through edits of the file, which a ParameterKey can't do.
struct UniformId {
    ProgramId program = 0;
    std::string uniform;

    auto operator<=>(const UniformId&) const = default;
};

/// The values that the user has set, through all versions of a scene.
///
/// An editor may be caught halfway through writing a file, and the first half may well be a valid scene. So
/// each version is compared with a baseline: the last version that can't have been only the start of another.
class TunedValues {
public:
    explicit TunedValues(TunedPrograms restored = {});

    /// Moves on to a new version of the scene.
    /// Returns whether the version before it seems to have been complete.
    bool update_scene(std::shared_ptr<const load::SceneSummary> summary);

    /// Replaces all of the values with those that another window has stored. Every Program gets a new id.
    void replace(TunedPrograms restored);

    /// This function, and all below it, need update_scene() to have been called.
    const load::SceneSummary& summary() const { return *summary_; }

    /// The user's values that now apply.
    const scene::Values& values() const { return values_; }

    /// The id of a control's uniform, or nothing if the scene has no such control.
    std::optional<UniformId> id_of(const scene::ParameterKey& key) const;
    /// The uniform's control, or null if the scene no longer has it.
    const load::Control* control_of(const UniformId& id) const;
    /// The uniforms that have a value from the user, even a suspended one.
    std::vector<UniformId> tuned() const;

    std::optional<scene::Value> users_value(const UniformId& id) const;
    /// The uniform's value in the file. Empty if there is none, or if Keytimes or an expression animates it.
    scene::Value files_value(const UniformId& id) const;

    /// Sets the user's value. Given nothing, the file's value applies again.
    void set(const UniformId& id, std::optional<scene::Value> value);
    void set_from_option(const UniformId& id, scene::Value value);

    /// `saved` is what Save to file has just made of the scene and these values.
    void record_saved(const scene::Scene& saved);

    /// The values that a later run should start from.
    const TunedPrograms& to_store() const;
    /// A number that changes whenever to_store() may have changed.
    std::size_t revision() const { return revision_; }

private:
    std::size_t index_of(ProgramId id) const;
    TunedUniform* uniform_to_set(const UniformId& id);
    const std::string& text() const { return summary_->scene.source->text(); }
    bool is_truncated() const;
    void commit_baseline();
    void gather_values();

    std::shared_ptr<const load::SceneSummary> summary_;
    TunedPrograms current_;
    TunedPrograms baseline_;
    Source baseline_text_;
    scene::Values values_;
    ProgramId last_id_ = 0;
    std::size_t revision_ = 0;
};

} // namespace glibview::tuning
