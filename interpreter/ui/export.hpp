#pragma once

#include "pack/pack_scene.hpp"
#include "ui/document.hpp"

#include <future>

namespace glibview::ui {

/// The scene as it stood when this was made, on its way to a web page.
class PageExport {
public:
    PageExport(const Document& document, Path path);

    const Path& path() const { return path_; }

    /// Call it until it gives a result: what was packed, and what a browser can't draw.
    std::optional<Result<PackedScene>> finish();

private:
    Path path_;
    std::future<Result<PackedScene>> writing_;
};

/// The names of the files in a page, as one sentence.
std::string packed_names(const PackedScene& packed);

} // namespace glibview::ui
