#pragma once

#include "tuning/tuned_programs.hpp"

namespace glibview {

/// Names a uniform through edits, as a ParameterKey can't.
struct UniformId {
    ProgramId program = 0;
    std::string uniform;

    auto operator<=>(const UniformId&) const = default;
};

/// The values that the user has set, through all versions of a scene.
///
/// An editor may be caught halfway through writing a file, and what is there may well be a valid scene. So
/// each version is compared with the last that can't have been the mere start of another.
class TunedValues {
public:
    explicit TunedValues(TunedPrograms restored = {});

    /// Returns whether the version before this one was whole, as far as anyone can tell.
    bool follow(std::shared_ptr<const SceneSummary> summary);

    /// The rest needs a scene.
    const SceneSummary& summary() const { return *summary_; }

    /// Those that are in force.
    const Values& values() const { return values_; }

    /// Nothing if the scene has no such control.
    std::optional<UniformId> id_of(const ParameterKey& key) const;
    /// Those with a value, in force or not.
    std::vector<UniformId> tuned() const;

    std::optional<Value> users_value(const UniformId& id) const;
    /// Empty if the file gives it none, or moves it with Keytimes or an expression.
    Value files_value(const UniformId& id) const;

    /// With no value, the file's holds again.
    void set(const UniformId& id, std::optional<Value> value);
    void give(const UniformId& id, Value value);

    /// `saved` is what Save to file has just made of the scene and these values.
    void note_saved(const Scene& saved);

    /// What a later run should start from.
    const TunedPrograms& to_keep() const;
    /// It changes whenever that may have.
    std::size_t revision() const { return revision_; }

private:
    /// Null if the scene now lacks it.
    const Control* control_of(const UniformId& id) const;
    std::size_t index_of(ProgramId id) const;
    TunedUniform* uniform_to_set(const UniformId& id);
    const std::string& text() const { return summary_->scene.source->text(); }
    bool is_cut_short() const;
    void settle();
    void gather_values();

    std::shared_ptr<const SceneSummary> summary_;
    TunedPrograms current_;
    TunedPrograms settled_;
    Source settled_text_;
    Values values_;
    ProgramId last_id_ = 0;
    std::size_t revision_ = 0;
};

} // namespace glibview
