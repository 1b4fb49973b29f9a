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

constexpr std::array proposing_checks{find_space_mistakes};

/// Each finding costs a compile and a draw or two.
constexpr std::size_t most_findings = 24;

std::vector<Finding> propose_findings(const load::LoadedScene& loaded) {
    std::vector<Finding> findings;
    std::set<const glsl::ShaderProgram*> seen;
    // Programs may share a file, and so have the same finding.
    std::set<std::tuple<std::string, const SourceFile*, std::size_t>> places;
    for (const scene::Draw& draw : loaded.scene.draws) {
        const glsl::ShaderProgram* shaders = loaded.shaders[draw.program].get();
        if (shaders == nullptr || shaders->failed || !seen.insert(shaders).second)
            continue;
        for (const auto check : proposing_checks) {
            for (Finding& finding : check(loaded, *shaders)) {
                const Diagnostic& diagnostic = finding.diagnostic;
                if (findings.size() < most_findings && !is_silenced(diagnostic) &&
                    places.emplace(diagnostic.code.name, diagnostic.where.file.get(), diagnostic.where.offset)
                        .second)
                    findings.push_back(std::move(finding));
            }
        }
    }
    return findings;
}

std::string share_text(const PictureChange& change) {
    return fmt::format("{:.0f}% of the drawn pixels", std::max(1., 100 * change.share()));
}

/// The finding's diagnostic, with the evidence in its message. There is none if drawing doesn't bear it out.
std::optional<Diagnostic> confirm(EditTrial& trial, const Finding& finding) {
    using View = EditTrial::View;
    PictureChange by_test;
    if (!finding.test.empty()) {
        const auto tested = trial.compile(finding.test);
        by_test = tested ? trial.compare(*tested, View::as_it_is) : PictureChange();
        if (!by_test.is_visible())
            return std::nullopt;
    }
    const auto fixed = trial.compile(finding.diagnostic.fixes.front().edits);
    if (!fixed)
        return std::nullopt;
    const PictureChange change = trial.compare(*fixed, View::as_it_is);
    constexpr double least_agreement = 0.8;
    if ((finding.needs_brighter_picture && change.brightening <= 0) ||
        (!finding.test.empty() && by_test.changed_pixels < least_agreement * change.changed_pixels))
        return std::nullopt;
    Diagnostic confirmed = finding.diagnostic;
    if (change.is_visible()) {
        confirmed.message += fmt::format(" (that changes {})", share_text(change));
        return confirmed;
    }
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
    if (auto diagnostic = confirm(work_->trial, work_->findings[work_->next++]))
        confirmed_.add(std::move(*diagnostic));
}

} // namespace glibview::debug
