#pragma once

#include "ui/document.hpp"

#include <future>

namespace glibview::ui {

struct HardcopyOptions {
    glm::ivec2 size{1};
    bool labels = false;
    bool axes = false;
};

/// The view as it stood when this was made, on its way to a file. Drop it before the engine has
/// answered, and nothing is written.
class Hardcopy {
public:
    Hardcopy(Document& document, Path path, const HardcopyOptions& options);

    const Path& path() const { return path_; }

    /// Call it until it gives a result: the picture's size, since an inspected render target keeps its own.
    std::optional<Result<glm::ivec2>> finish();

private:
    Path path_;
    std::vector<std::string> labels_;
    engine::Pending<engine::Painted> painting_;
    std::future<Result<glm::ivec2>> writing_;
};

} // namespace glibview::ui
