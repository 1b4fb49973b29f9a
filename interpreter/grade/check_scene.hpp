#pragma once

#include "engine/client/blocking_client.hpp"
#include "grade/check_schedule.hpp"
#include "grade/grading_options.hpp"
#include "grade/scene_result.hpp"

// Grading runs a whole class's scenes, and reports on each. It has three steps. First, find_scenes() turns
// the paths on the command line into a list of scenes; download/ works out which files of a course platform's
// download belong to which student. Then check_in_workers() draws each scene in an engine process, with a
// time limit, so that one student's crash or endless loop cannot affect another's result. With a
// rubric, scores/ also gives each student a score. Last, report/ writes the SceneResults as text, JSON, CSV
// or a web page.
//
// A student's files are not trusted. A scene can read only its own submission and the course's assets, and
// text from a file is escaped wherever it is written.
namespace glibview::grade {

/// Loads the scene and draws one frame, within the time that the options allow.
SceneResult check_scene(engine::BlockingClient& engine, const FoundScene& scene,
                        const GradingOptions& options);

/// Checks the scenes in engine processes, several at a time. If there is no OpenGL, the results end with the
/// first one that says so.
std::vector<SceneResult> check_in_workers(std::span<const FoundScene> scenes, const GradingOptions& options,
                                          const CheckListener& listener);

/// Implements --emit-glsl. Writes each Program's shaders as the driver gets them, as SCENE.PROGRAM.frag and
/// so on.
Status emit_glsl(engine::OpenScene& open, const Path& folder);

} // namespace glibview::grade
