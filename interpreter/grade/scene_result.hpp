#pragma once

#include "engine/open_scene.hpp"
#include "grade/find_scenes.hpp"
#include "grade/sweep_controls.hpp"
#include "rubric/score.hpp"
#include "scene/parameter.hpp"

#include <array>
#include <optional>

namespace glibview::grade {

/// The outcome of checking a scene, in order from best to worst.
enum class Verdict { ok, warning, error, timeout, crash };
constexpr std::array<std::string_view, 5> verdict_names{"ok", "warning", "error", "timeout", "crash"};

constexpr std::string_view to_string(Verdict verdict) {
    return verdict_names[static_cast<std::size_t>(verdict)];
}

constexpr bool is_failure(Verdict verdict, bool strict) {
    return verdict >= (strict ? Verdict::warning : Verdict::error);
}

struct CheckedParameter {
    std::string program; ///< The Program's name, as --set takes it.
    std::string name;
    std::string type; ///< The GLSL type. It is empty if no shader declares the uniform.
    scene::ValueForm form = scene::ValueForm::number;
    scene::Value value; ///< The value in the frame that was drawn.
    std::string value_text;
    double min = 0;
    double max = 0;
    bool keytimes = false;
    scene::ParameterKey key;
    std::optional<ControlEffect>
        effect; ///< Set if the parameter is a control, and --sliders has measured it.
};

struct CheckedShape {
    int line = 0;
    std::string command;
    std::string program;
    debug::PipelineStatistics counts;
};

/// What checking one scene found.
struct SceneResult {
    FoundScene scene;
    Verdict verdict = Verdict::ok;
    engine::OpenStatus open_status = engine::OpenStatus::ok; ///< The status that open_scene() gave.
    /// Every diagnostic has a file. One that came without is given the scene's.
    std::vector<Diagnostic> diagnostics;
    std::vector<CheckedParameter> parameters;
    std::vector<CheckedShape> shapes;
    bool looks_empty = false;
    bool blank = false;                 ///< True if the frame is all one colour.
    std::string picture;                ///< A data: URL, if one was asked for and a frame was drawn.
    std::optional<rubric::Score> score; ///< Set with --rubric.

    void add(Diagnostic diagnostic);
    void add_all(const Diagnostics& more);
    std::size_t count(Severity severity) const;
    bool fails(bool strict) const { return is_failure(verdict, strict); }
    /// Describes the result in a few words, such as "2 errors, 1 warning" or "timed out".
    std::string outcome() const;
    /// The path of one of the scene's files, from the student's folder or from the folder that was checked.
    Path short_path_of(const Path& file) const;
    /// The names of the controls that were measured and that change nothing.
    std::vector<std::string> controls_without_effect() const;
    /// The diagnostic that says why nothing can be seen, or null if there is none.
    const Diagnostic* reason_for_blank() const;
};

struct VerdictCounts {
    std::size_t total = 0;
    std::size_t failed = 0;
    std::array<std::size_t, verdict_names.size()> verdicts{};

    void add(Verdict verdict, bool strict);
    std::size_t count(Verdict verdict) const { return verdicts[static_cast<std::size_t>(verdict)]; }
};

VerdictCounts count_verdicts(std::span<const SceneResult> results, bool strict);

/// Returns a line such as "200 scenes: 188 passed (31 with warnings), 12 failed".
std::string to_string(const VerdictCounts& tally, std::string_view noun);

} // namespace glibview::grade
