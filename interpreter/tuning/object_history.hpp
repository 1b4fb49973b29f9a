#pragma once

#include "scene/scene.hpp"
#include "scene/view.hpp"

namespace glibview {

/// Keeps the selection and each object's transformation with its shape, where shapes have come or gone; and
/// through a file that is half written.
class ObjectHistory {
public:
    /// `was_whole` is about the version before this one. Returns whether the draws have other numbers now.
    bool follow(const Scene& scene, bool was_whole, View& view);

private:
    struct Version {
        std::vector<std::string> shapes; ///< Each draw's command.
        View view;
    };

    Version settled_;
    Version current_;
};

} // namespace glibview
