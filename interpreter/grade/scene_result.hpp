#pragma once

#include "engine/opening.hpp"
#include "grade/find_scenes.hpp"
#include "grade/try_controls.hpp"
#include "scene/parameter.hpp"

#include <array>
#include <optional>

namespace glibview {

/// From best to worst.
enum class Verdict { ok, warning, error, timeout, crash };
constexpr std::array<std::string_view, 5> verdict_names{"ok", "warning", "error", "timeout", "crash"};

constexpr std::string_view to_string(Verdict verdict) {
    return verdict_names[static_cast<std::size_t>(verdict)];
}

constexpr bool is_failure(Verdict verdict, bool strict) {
    return verdict >= (strict ? Verdict::warning : Verdict::error);
}

struct CheckedParameter {
    std::string program; ///< As --set names it.
    std::string name;
    std::string type; ///< Empty if no shader declares it.
    ValueForm form = ValueForm::number;
    Value value; ///< In the frame that was drawn.
    std::string value_text;
    double min = 0;
    double max = 0;
    bool keytimes = false;
    ParameterKey key;
    std::optional<ControlTrial> trial; ///< If it is a control, and has been tried.
};

struct CheckedShape {
    int line = 0;
    std::string command;
    std::string program;
    ShapeCounts counts;
};

/// What checking one scene found.
struct SceneResult {
    FoundScene scene;
    Verdict verdict = Verdict::ok;
    Opening opening = Opening::sound;    ///< As open_scene gave it.
    std::vector<Diagnostic> diagnostics; ///< Each has a file: the scene, if it came with none.
    std::vector<CheckedParameter> parameters;
    std::vector<CheckedShape> shapes;
    bool looks_empty = false;
    bool blank = false;  ///< The frame is all one colour.
    std::string picture; ///< A data: URL, if one was asked for and a frame was drawn.

    void add(Diagnostic diagnostic);
    void add_all(const Diagnostics& more);
    std::size_t count(Severity severity) const;
    bool fails(bool strict) const { return is_failure(verdict, strict); }
    /// "2 errors, 1 warning", "timed out" and so on.
    std::string outcome() const;
    /// The names of those that were tried, and change nothing.
    std::vector<std::string> idle_controls() const;
    /// The diagnostic that says why nothing is to be seen; or null.
    const Diagnostic* reason_for_blank() const;
};

struct Tally {
    std::size_t total = 0;
    std::size_t failed = 0;
    std::array<std::size_t, verdict_names.size()> verdicts{};

    void add(Verdict verdict, bool strict);
    std::size_t count(Verdict verdict) const { return verdicts[static_cast<std::size_t>(verdict)]; }
};

Tally tally_of(std::span<const SceneResult> results, bool strict);

/// "200 scenes: 188 passed (31 with warnings), 12 failed".
std::string to_string(const Tally& tally, std::string_view noun);

} // namespace glibview
