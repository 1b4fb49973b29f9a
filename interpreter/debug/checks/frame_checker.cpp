#include "debug/checks/frame_checker.hpp"

#include "base/silence.hpp"
#include "debug/checks/edit_trial.hpp"
#include "debug/checks/finding.hpp"
#include "debug/checks/hazard_search.hpp"
#include "debug/inspector_state.hpp"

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
        return earlier.code != finding.code && earlier.severity >= finding.severity &&
               earlier.where.file == finding.where.file && earlier.where.line() == finding.where.line();
    });
}

/// The finding's diagnostic, with the evidence in its message. There is none if drawing doesn't bear it out.
/// `changed` gets the pixels that the fix changes.
std::optional<Diagnostic> confirm(EditTrial& trial, const Finding& finding, PixelMask& changed) {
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
        changed = by_test.mask;
        if (!suffices(by_test))
            return std::nullopt;
    }
    if (confirmed.fixes.empty()) {
        confirmed.message += needed.is_proved ? "" : fmt::format(" (it shows in {})", by_test.share_text());
        return confirmed;
    }
    const auto fixed = trial.compile(confirmed.fixes.front().edits);
    if (!fixed) {
        confirmed.fixes.clear();
        return needed.is_proved ? std::optional(confirmed) : std::nullopt;
    }
    const PictureChange change = trial.compare(*fixed, View::as_it_is);
    changed = change.mask;
    if ((needed.needs_brighter_picture && change.brightening <= 0) ||
        (!needed.test.empty() && by_test.changed_pixels < needed.least_agreement * change.changed_pixels))
        return std::nullopt;
    if (change.is_visible(needed.least_share)) {
        confirmed.message += fmt::format(" (that changes {})", change.share_text());
        return confirmed;
    }
    if (needed.is_proved)
        return confirmed;
    const PictureChange turned =
        finding.severity_if_hidden ? trial.compare(*fixed, View::turned) : PictureChange();
    if (!turned.is_visible())
        return std::nullopt;
    confirmed.severity = *finding.severity_if_hidden;
    confirmed.message += fmt::format(" (it looks right from here, but from another side that changes {})",
                                     turned.share_text());
    return confirmed;
}

} // namespace

struct FrameChecker::Work {
    std::vector<Finding> findings;
    EditTrial trial;
    HazardSearch hazards;
    std::size_t next = 0;
};

FrameChecker::FrameChecker(Inspector& inspector, const render::FrameParams& frame) : frame_(frame) {
    const render::GpuScene& gpu = inspector.replay.live();
    work_ = std::make_unique<Work>(Work{propose_findings(*gpu.loaded), {gpu, frame}, {inspector, frame}});
}

FrameChecker::~FrameChecker() = default;

bool FrameChecker::is_complete() const {
    return work_->next == work_->findings.size() && work_->hazards.is_complete();
}

void FrameChecker::step() {
    if (!work_->hazards.is_complete())
        search_hazards();
    else if (!is_complete())
        measure_next_finding();
}

void FrameChecker::measure_next_finding() {
    const Finding& finding = work_->findings[work_->next++];
    if (is_explained(finding.diagnostic, confirmed_))
        return;
    MarkedPixels marks{finding.diagnostic.where};
    if (auto diagnostic = confirm(work_->trial, finding, marks.mask))
        report(std::move(*diagnostic), std::move(marks));
}

void FrameChecker::search_hazards() {
    work_->hazards.step();
    if (!work_->hazards.is_complete())
        return;
    for (const HazardFinding& found : work_->hazards.findings())
        report(found.diagnostic, found.pixels);
}

void FrameChecker::report(Diagnostic diagnostic, MarkedPixels marks) {
    if (!is_silenced(diagnostic) && marks.mask.count() > 0)
        marks_.push_back(std::move(marks));
    confirmed_.add(std::move(diagnostic));
}

} // namespace glibview::debug
