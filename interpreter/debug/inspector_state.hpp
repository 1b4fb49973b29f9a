#pragma once

#include "debug/instrumented_programs.hpp"
#include "debug/replay.hpp"
#include "glsl/instrument/search_focus.hpp"

#include <list>

namespace glibview::debug {

/// What a selector names in one draw's Program.
struct DrawWatch {
    glsl::ResolvedWatch resolved;
    /// For an expression, the copy of the Program's shaders that computes it. Null for a variable.
    std::shared_ptr<const glsl::ShaderProgram> shaders;
};

/// A selector that has been painted, with the programs that paint it.
struct PaintedWatch {
    std::tuple<glsl::WatchSelector, Surface, scene::Stage> key; ///< The stage is the last that was searched.
    std::map<std::size_t, DrawWatch> by_draw;
    InstrumentedPrograms programs;
};

/// What is recorded of one stage while bad values are followed back, with the programs that record it.
struct FocusedStage {
    glsl::SearchFocus focus;
    InstrumentedPrograms programs;
    int widenings = 0;
};

/// The debugger's cached state. Other layers use it only through inspector.hpp.
struct Inspector {
    Replay replay;
    InstrumentedPrograms instrumented;
    std::map<std::tuple<const glsl::ShaderProgram*, scene::Stage, int>, glsl::SiteTable> site_tables;
    std::list<PaintedWatch> painted; ///< The latest few, with the newest first.
    std::map<std::pair<const glsl::ShaderProgram*, scene::Stage>, FocusedStage> focused;
    std::optional<render::LinkedProgram> texture_viewer, depth_reader, stencil_filler, vertex_painter;

    /// The copy of the scene that replays draw with.
    render::GpuScene& gpu() { return replay.gpu(); }
};

/// One draw, at the moment when a replay reaches it.
struct DrawReplayContext {
    Inspector& inspector;
    const render::FrameParams& frame;
    std::size_t draw;
    const render::DrawTarget& target;

    const render::GpuScene& gpu() const { return inspector.gpu(); }
    const scene::Draw& scene_draw() const { return gpu().loaded->scene.draws[draw]; }
    const glsl::ShaderProgram& shaders() const { return *gpu().loaded->shaders[scene_draw().program]; }
};

} // namespace glibview::debug
