#pragma once

#include "scene/scene.hpp"
#include "scene/view.hpp"

namespace glibview::tuning {

/// Keeps the selection, and each object's transformation, attached to the right shape when an edit adds or
/// removes shapes, or when the file is only half written.
class ObjectTransformTracker {
public:
    /// `was_complete` says whether the version before this one was completely written. Returns whether the
    /// draws have other numbers now.
    bool update_scene(const scene::Scene& scene, bool was_complete, scene::View& view);

private:
    struct Snapshot {
        std::vector<std::string> shapes; ///< Each draw's command.
        scene::View view;
    };

    Snapshot baseline_;
    Snapshot current_;
};

} // namespace glibview::tuning
