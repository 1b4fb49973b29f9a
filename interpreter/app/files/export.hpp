#pragma once

#include "app/document/document.hpp"
#include "pack/pack_scene.hpp"

#include <future>

namespace glibview::app {

/// The document's values, view and clock, as a page opens with them.
pack::ExportManifest presentation_of(const Document& document);

/// An export to a web page that runs in the background. It captures the scene when it is constructed.
class PageExport {
public:
    PageExport(const Document& document, Path path);

    const Path& path() const { return path_; }

    /// Returns nothing until the export has ended; then what was packed, and what a browser can't draw.
    std::optional<Result<pack::PackedScene>> poll();

private:
    Path path_;
    std::future<Result<pack::PackedScene>> writing_;
};

/// The names of the files in a page, as one sentence.
std::string packed_names(const pack::PackedScene& packed);

} // namespace glibview::app
