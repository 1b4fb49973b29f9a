#include "app/files/export.hpp"

#include "base/threads.hpp"
#include "output/web_page.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

namespace glibview::app {
namespace {

Result<pack::PackedScene> write_page(const pack::ExportManifest& manifest, const Diagnostics& known,
                                     const Path& path) {
    auto packed = pack::pack_scene(system::disk(), manifest, known);
    if (!packed)
        return packed.failure();
    if (const Status written = output::save_web_page(path, packed->zip); !written)
        return written.failure();
    return packed;
}

} // namespace

pack::ExportManifest presentation_of(const Document& document) {
    const tuning::UserOverrides& overrides = document.overrides;
    pack::ExportManifest manifest{.scene = document.summary().path,
                                  .assets = document.live.options().assets,
                                  .dialect = document.summary().dialect,
                                  .values = overrides.values(),
                                  .view = overrides.view,
                                  .time_seconds = overrides.clock.seconds(),
                                  .is_playing = overrides.clock.playing(),
                                  .samples = document.viewport.samples};
    manifest.view.selected.reset();
    if (const std::optional<load::GeneratedScene>& made = document.summary().generated) {
        manifest.shape = document.live.options().shape;
        manifest.guesses = made->has_guesses;
    }
    return manifest;
}

PageExport::PageExport(const Document& document, Path path)
    : path_(std::move(path)),
      writing_(std::async(on_a_thread_if_possible, write_page, presentation_of(document),
                          document.live.problems(), path_)) {}

std::optional<Result<pack::PackedScene>> PageExport::poll() {
    if (writing_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
        return std::nullopt;
    try {
        return writing_.get();
    } catch (const std::bad_alloc&) {
        return Failure{"there is not enough memory to make the page"};
    }
}

std::string packed_names(const pack::PackedScene& packed) {
    constexpr std::size_t most_named = 40; // More names would not fit in the window.
    std::string names;
    for (const pack::PackedFile& file :
         std::span(packed.files).first(std::min(packed.files.size(), most_named)))
        names += (names.empty() ? "" : ", ") + to_utf8(file.source.filename());
    return fmt::format("It holds {}{}.", names,
                       packed.files.size() > most_named
                           ? fmt::format(" and {} more", packed.files.size() - most_named)
                           : "");
}

} // namespace glibview::app
