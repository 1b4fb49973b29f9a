#include "load/scene_summary.hpp"

#include "scene/build_scene.hpp"

namespace glibview::load {

SceneSummary empty_summary(const Path& path) {
    SceneSummary summary{path};
    summary.scene = scene::build_scene(make_source(path, ""), summary.diagnostics);
    summary.controls.resize(summary.scene.programs.size());
    return summary;
}

} // namespace glibview::load
