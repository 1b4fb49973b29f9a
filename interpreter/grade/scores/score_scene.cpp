#include "grade/scores/score_scene.hpp"

#include "rubric/assess/assessment.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::grade {
namespace {

bool is_only_a_write_up(const Path& file) {
    constexpr std::array extensions{".pdf", ".doc", ".docx", ".odt", ".md",
                                    ".png", ".jpg", ".jpeg", ".mp4", ".mov"};
    return std::ranges::count(extensions, lower_case_extension(file)) > 0;
}

/// Adds the models and textures of the rubric's stages, and nothing else that lies beside them.
archive::Sandbox with_rubric_assets(archive::Sandbox sandbox, const rubric::Rubric& rubric) {
    for (const Path& file : rubric.asset_files)
        sandbox.linked_assets[file] = {real_path(file), {}, system::disk().stamp(file).size};
    return sandbox;
}

} // namespace

rubric::Score score_scene(engine::BlockingClient& engine, const FoundScene& scene,
                          const GradingOptions& options) {
    engine::LoadScene request{.path = scene.path, .options = options.common.load};
    if (scene.sandbox)
        request.sandbox = with_rubric_assets(*scene.sandbox, *options.rubric);
    rubric::Assessment assessment(options.rubric, std::move(request));
    engine.limit_from_now(options.timeout_seconds);
    while (auto step = assessment.next_step())
        std::visit([&](auto& next) { next.take(engine.ask(std::move(next.request))); }, *step);
    rubric::Score score = assessment.score();
    score.shrink_pictures(options.keeps_pictures);
    return score;
}

rubric::Score score_without_scene(const FoundScene& entry, const rubric::Rubric& rubric) {
    const std::vector<Diagnostic>& all = entry.diagnostics.all();
    const Diagnostic& error = *std::ranges::find(all, Severity::error, &Diagnostic::severity);
    // A damaged zip, a .rar or a shader without its scene may well hold a right answer.
    const auto is_write_up = [](const auto& file) { return is_only_a_write_up(file.first); };
    const bool has_no_answer = error.code == "no-scene"_code && entry.submission &&
                               std::ranges::all_of(entry.submission->files, is_write_up);
    return rubric::unassessed(rubric, has_no_answer ? rubric::Outcome::fail : rubric::Outcome::review,
                              fmt::format("There is no scene to draw: {}.", error.message));
}

} // namespace glibview::grade
