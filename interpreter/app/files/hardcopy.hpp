#pragma once

#include "app/document/document.hpp"

#include <future>

namespace glibview::app {

/// A screenshot (glman calls it a hardcopy) that is drawn and saved in the background. It captures the view
/// when it is constructed. If it is destroyed before the engine has answered, nothing is written.
class Hardcopy {
public:
    Hardcopy(Document& document, Path path, const HardcopyOptions& options);

    const Path& path() const { return path_; }

    /// Returns nothing until the file is written, and then the picture's size. That may differ from the size
    /// that was asked for, since an inspected render target keeps its own.
    std::optional<Result<glm::ivec2>> poll();

private:
    Path path_;
    std::vector<std::string> labels_;
    engine::Pending<engine::RenderResult> rendering_;
    std::future<Result<glm::ivec2>> writing_;
};

} // namespace glibview::app
