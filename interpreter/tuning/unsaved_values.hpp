#pragma once

#include "tuning/tuned_values.hpp"

namespace glibview {

/// The stored form, which docs/students/window.md describes. Empty if there is nothing to store.
std::string unsaved_values_text(const Path& scene, const TunedPrograms& programs);
Result<TunedPrograms> parse_unsaved_values(std::string_view text);

/// Keeps one scene's unsaved values on the disk, so that they outlast a quit, a kill or a crash. Several
/// windows may share the file.
class UnsavedValues {
public:
    /// With no `folder`, nothing is kept.
    UnsavedValues(const Path& folder, const Path& scene);

    /// Those of the last run; none if there is no file.
    Result<TunedPrograms> restore();

    /// If they have changed, merges them into the file, or removes it if no values are left in it. After a
    /// failure, the next call tries again.
    Status keep(const TunedValues& tuned);

    /// Makes the next keep() look at the file, even if the values have not changed.
    void mark_stale() { revision_.reset(); }

private:
    Path scene_;
    Path file_;
    TunedPrograms restored_;
    TunedPrograms kept_;    ///< This window's own values, at the last keep().
    std::string kept_text_; ///< Those values, in the stored form.
    std::optional<std::size_t> revision_ = 0;
};

} // namespace glibview
