#pragma once

#include "tuning/tuned_values.hpp"

namespace glibview {

/// The stored form, which docs/window.md describes. Empty if there is nothing to store.
std::string unsaved_values_text(const Path& scene, const TunedPrograms& programs);
Result<TunedPrograms> parse_unsaved_values(std::string_view text);

/// Keeps one scene's unsaved values on the disk, so that they outlast a quit, a kill or a crash.
class UnsavedValues {
public:
    /// With no `folder`, nothing is kept.
    UnsavedValues(const Path& folder, const Path& scene);

    /// Those of the last run; none if there is no file.
    Result<TunedPrograms> restore();

    /// Writes the file if they have changed, or removes it if none are left. After a failure, the next call
    /// tries again.
    Status keep(const TunedValues& tuned);

private:
    Path scene_;
    Path file_;
    std::string kept_;
    std::size_t revision_ = 0;
};

} // namespace glibview
