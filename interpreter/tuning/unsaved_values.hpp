#pragma once

#include "tuning/tuned_values.hpp"

namespace glibview::tuning {

/// The values in their stored form, which the manual's page on the window describes. Empty if there is
/// nothing to store.
std::string unsaved_values_text(const Path& scene, const TunedPrograms& programs);
Result<TunedPrograms> parse_unsaved_values(std::string_view text);

/// The file in `folder` that holds a scene's unsaved values.
Path unsaved_values_file(const Path& folder, const Path& scene);

/// Stores one scene's unsaved values on the disk, so that they survive a quit, a kill or a crash. Several
/// windows may share the file.
class UnsavedValues {
public:
    /// With an empty `folder`, nothing is stored.
    UnsavedValues(const Path& folder, const Path& scene);

    /// Reads the values of the last run. There are none if there is no file.
    Result<TunedPrograms> restore();

    /// If the values have changed, merges them into the file, or removes the file if no values are left in
    /// it. After a failure, the next call tries again.
    Status store(const TunedValues& tuned);

    /// Makes the next store() look at the file, even if the values have not changed.
    void mark_stale() { revision_.reset(); }

private:
    Path scene_;
    Path file_;
    TunedPrograms restored_;
    TunedPrograms last_stored_;    ///< This window's own values, at the last store().
    std::string last_stored_text_; ///< `last_stored_`, in the stored form.
    std::optional<std::size_t> revision_ = 0;
};

} // namespace glibview::tuning
