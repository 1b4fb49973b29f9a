#include "debug/checks/frame_checker.hpp"

#include "base/silence.hpp"
#include "debug/checks/edit_trial.hpp"
#include "debug/checks/finding.hpp"
#include "render/gpu_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::debug {
namespace {

constexpr std::array proposing_checks{find_space_mistakes, find_slips};

/// Each finding costs a compile and a draw or two.
constexpr std::size_t most_findings = 24;

std::vector<Finding> propose_findings(const load::LoadedScene& loaded) {
    std::vector<Finding> findings;
    std::set<const glsl::ShaderProgram*> seen;
    // Programs may share a file, and so have the same finding.
    std::set<std::tuple<std::string, const SourceFile*, std::size_t>> places;
    const auto add = [&](std::vector<Finding> proposed) {
        for (Finding& finding : proposed) {
            const Diagnostic& diagnostic = finding.diagnostic;
            if (findings.size() < most_findings && !is_silenced(diagnostic) &&
                places.emplace(diagnostic.code.name, diagnostic.where.file.get(), diagnostic.where.offset)
                    .second)
                findings.push_back(std::move(finding));
        }
    };
    add(find_scene_slips(loaded));
    for (const scene::Draw& draw : loaded.scene.draws) {
        const glsl::ShaderProgram* shaders = loaded.shaders[draw.program].get();
        if (shaders == nullptr || shaders->failed || !seen.insert(shaders).second)
            continue;
        for (const auto check : proposing_checks)
            add(check(loaded, *shaders));
    }
    return findings;
}

/// One mistake can look like two kinds of mistake. The first that is confirmed explains its line.
bool is_explained(const Diagnostic& finding, const Diagnostics& confirmed) {
    return std::ranges::any_of(confirmed.all(), [&](const Diagnostic& earlier) {
        return earlier.code != finding.code && earlier.where.file == finding.where.file &&
               earlier.where.line() == finding.where.line();
    });
}

std::string share_text(const PictureChange& change) {
    return fmt::format("{:.0f}% of the drawn pixels", std::max(1., 100 * change.share()));
}

/// The finding's diagnostic, with the evidence in its message. There is none if drawing doesn't bear it out.
std::optional<Diagnostic> confirm(EditTrial& trial, const Finding& finding) {
    using View = EditTrial::View;
    const glsl::Evidence& needed = finding.evidence;
    const auto suffices = [&](const PictureChange& change) {
        return change.is_visible(needed.least_share) && change.share() <= needed.most_share;
    };
    Diagnostic confirmed = finding.diagnostic;
    PictureChange by_test;
    if (!needed.test.empty()) {
        const auto tested = trial.compile(needed.test);
        by_test = tested ? trial.compare(*tested, View::as_it_is) : PictureChange();
        if (!suffices(by_test))
            return std::nullopt;
    }
    if (confirmed.fixes.empty()) {
        confirmed.message += needed.is_proved ? "" : fmt::format(" (it shows in {})", share_text(by_test));
        return confirmed;
    }
    const auto fixed = trial.compile(confirmed.fixes.front().edits);
    if (!fixed) {
        confirmed.fixes.clear();
        return needed.is_proved ? std::optional(confirmed) : std::nullopt;
    }
    const PictureChange change = trial.compare(*fixed, View::as_it_is);
    if ((needed.needs_brighter_picture && change.brightening <= 0) ||
        (!needed.test.empty() && by_test.changed_pixels < needed.least_agreement * change.changed_pixels))
        return std::nullopt;
    if (change.is_visible(needed.least_share)) {
        confirmed.message += fmt::format(" (that changes {})", share_text(change));
        return confirmed;
    }
    if (needed.is_proved)
        return confirmed;
    const PictureChange turned =
        finding.severity_if_hidden ? trial.compare(*fixed, View::turned) : PictureChange();
    if (!turned.is_visible())
        return std::nullopt;
    confirmed.severity = *finding.severity_if_hidden;
    confirmed.message +=
        fmt::format(" (it looks right from here, but from another side that changes {})", share_text(turned));
    return confirmed;
}

} // namespace

struct FrameChecker::Work {
    std::vector<Finding> findings;
    EditTrial trial;
    std::size_t next = 0;
};

FrameChecker::FrameChecker(const render::GpuScene& gpu, const render::FrameParams& frame)
    : frame_(frame), work_(std::make_unique<Work>(Work{propose_findings(*gpu.loaded), {gpu, frame}})) {}

FrameChecker::~FrameChecker() = default;

bool FrameChecker::is_complete() const {
    return work_->next == work_->findings.size();
}

void FrameChecker::step() {
    if (is_complete())
        return;
    const Finding& finding = work_->findings[work_->next++];
    if (is_explained(finding.diagnostic, confirmed_))
        return;
    if (auto diagnostic = confirm(work_->trial, finding))
        confirmed_.add(std::move(*diagnostic));
}

} // namespace glibview::debug
