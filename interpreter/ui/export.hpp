#pragma once

#include "ui/document.hpp"

#include <future>

namespace glibview::ui {

/// The scene as it stood when this was made, on its way to a web page.
class PageExport {
public:
    PageExport(const Document& document, Path path);

    const Path& path() const { return path_; }

    /// Call it until it gives a result: what a browser can't draw.
    std::optional<Result<Diagnostics>> finish();

private:
    Path path_;
    std::future<Result<Diagnostics>> writing_;
};

} // namespace glibview::ui
