#pragma once

#include "render/gl/webgl_web.hpp"
#include "ui/platform/platform.hpp"
#include "web/canvas_input.hpp"

namespace glibview::web {

/// A canvas, whose size the page's CSS decides. This object must live as long as the program.
class CanvasPlatform final : public ui::PlatformBackend {
public:
    /// `context` is the canvas's, and is not current. `wake` is called whenever a redraw is needed.
    CanvasPlatform(val canvas, std::unique_ptr<render::WebGlContext> context, std::function<void()> wake);

    /// Whether the canvas has a size and a context.
    bool can_draw() const;

    ui::DisplayScale density() const override;
    glm::ivec2 size_in_pixels() const override;
    /// The browser sets the pace.
    double refresh_period() const override { return 0; }
    void resize(glm::vec2 /*points*/) override {}
    void set_title(const std::string& /*title*/) override {}
    void connect_gui() override;
    void disconnect_gui() override;
    void begin_frame() override;
    void end_frame(bool was_drawn) override;

private:
    void request_redraw();
    glm::vec2 size_in_points() const;
    void show_cursor();

    val canvas_;
    std::unique_ptr<render::WebGlContext> context_;
    std::function<void()> wake_;
    CanvasInput input_;
    double frame_began_ = 0;
    std::string_view cursor_;
};

} // namespace glibview::web
