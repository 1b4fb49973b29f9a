#pragma once

#include "debug/checks/marked_pixels.hpp"
#include "glsl/lint/evidence.hpp"
#include "render/renderer.hpp"

#include <span>

namespace glibview::debug {

/// How an edit changes a picture.
struct PictureChange {
    int changed_pixels = 0;
    int drawn_pixels = 0;   ///< The pixels that are not the background in one picture or the other.
    double brightening = 0; ///< The sum of the changes of all channels, each from -1 to 1.
    PixelMask mask;         ///< The pixels that have changed.

    /// Such as "12% of the drawn pixels".
    std::string share_text() const;
    double share() const { return drawn_pixels == 0 ? 0 : 1. * changed_pixels / drawn_pixels; }
    /// True if the change is more than a few stray pixels.
    bool is_visible(double least_share = glsl::Evidence().least_share) const;
};

/// Draws a scene with and without edits to its shaders, at a small size. Each version has render targets and
/// buffers of its own, and shares its meshes and textures with the scene. An edit to the .glib may change its
/// transformations, colours, lens and the values of its uniforms.
class EditTrial {
public:
    enum class View { as_it_is, turned };

    /// `gpu` must outlive this object.
    EditTrial(const render::GpuScene& gpu, render::FrameParams frame);

    /// The scene with the edits made. It is null if they don't compile.
    std::shared_ptr<render::GpuScene> compile(std::span<const TextEdit> edits) const;
    /// There is no change if either version can't be drawn.
    PictureChange compare(render::GpuScene& edited, View view);

    /// There is no picture if the version can't be drawn.
    std::optional<image::Picture> draw(render::GpuScene& version, View view = View::as_it_is) const;
    PictureChange compare(const image::Picture& before, const image::Picture& after) const;

private:
    const render::GpuScene& gpu_;
    render::FrameParams frame_;
    std::shared_ptr<render::Canvas> canvas_ = render::make_canvas();
    std::map<View, std::optional<image::Picture>> unedited_pictures_;
};

} // namespace glibview::debug
