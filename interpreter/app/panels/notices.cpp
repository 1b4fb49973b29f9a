#include "app/panels/notices.hpp"

#include "app/handlers.hpp"
#include "base/limits.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace glibview::app {
namespace {

std::vector<std::string>::const_iterator end_of_shown_messages(const Document& document) {
    constexpr std::ptrdiff_t most_at_once = 6;
    const std::vector<std::string>& visible = document.messages.visible;
    return visible.begin() + std::min(std::ssize(visible), most_at_once);
}

const debug::DiagnosticWithViewHint* reason_for_emptiness(const Document& document) {
    const std::vector<debug::DiagnosticWithViewHint>& reasons = document.diagnosis.reasons();
    const auto reason = std::ranges::find_if(reasons, &debug::DiagnosticWithViewHint::is_picture_empty);
    return reason == reasons.end() ? nullptr : &*reason;
}

/// The card is left out if the inspector is open, since that shows what the empty picture hides, or if an
/// animation is only blank for a moment.
std::optional<ReasonModel> reason_model(const Document& document) {
    const debug::DiagnosticWithViewHint* reason = reason_for_emptiness(document);
    if (reason == nullptr || document.inspection.is_open ||
        (reason->diagnostic.severity == Severity::note && is_animating(document)))
        return std::nullopt;
    ReasonModel model{problem_of(reason->diagnostic), reason->suggested_eye.has_value()};
    char& first = model.problem.message[0];
    first = static_cast<char>(std::toupper(static_cast<unsigned char>(first)));
    return model;
}

std::string busy_text(double seconds) {
    if (seconds < limits::slow_frame_seconds)
        return "Drawing…";
    return fmt::format("Still drawing, after {:.0f} s. To stop it, give the shaders less work, and save",
                       seconds);
}

void show_for(Workspace& workspace, double seconds, Toast toast) {
    toast.expires_at = workspace.host.now_seconds() + seconds;
    workspace.toast = std::move(toast);
    workspace.has_changed = true;
}

} // namespace

NoticesModel notices_model(const Workspace& workspace) {
    NoticesModel model;
    if (const std::optional<Toast>& toast = workspace.toast)
        model.toast = {toast->text, toast->is_failure, !toast->file.empty()};
    if (!workspace.document)
        return model;
    const Document& document = *workspace.document;
    if (document.live.is_stale() && document.picture.frame() != nullptr)
        model.stale =
            document.live.is_frozen()
                ? "Stale: this is the last good picture, and it can't change until the error is fixed"
                : "Stale: this is the last good picture";
    if (workspace.shows_progress)
        model.progress = {fmt::format("Loading {}…", to_utf8(document.live.path().filename())),
                          document.live.progress().value_or(1)};
    if (workspace.busy_seconds)
        model.busy = busy_text(*workspace.busy_seconds);
    if (document.version) {
        model.messages.assign(document.messages.visible.begin(), end_of_shown_messages(document));
        model.has_more_messages = model.messages.size() < document.messages.visible.size();
        model.reason = reason_model(document);
    }
    return model;
}

void show_toast(Workspace& workspace, std::string text) {
    show_for(workspace, 4, {std::move(text)});
}

void show_file_toast(Workspace& workspace, std::string text, const Path& file) {
    // A browser shows its downloads itself.
    show_for(
        workspace, 8,
        {.text = std::move(text), .file = system::this_system == system::System::browser ? Path() : file});
}

void print_if_failed(const Status& status) {
    if (!status)
        std::fputs(to_string(Diagnostic{.message = status.error()}).c_str(), stderr);
}

void toast_if_failed(Workspace& workspace, const Status& status) {
    print_if_failed(status);
    if (!status)
        show_for(workspace, 10, {.text = status.error(), .is_failure = true});
}

void handle(Workspace& /*workspace*/, Document& document, const command::DismissMessages& /*dismiss*/) {
    document.messages.visible.erase(document.messages.visible.begin(), end_of_shown_messages(document));
}

void handle(Workspace& workspace, const command::DismissToast& /*dismiss*/) {
    workspace.toast.reset();
}

void handle(Workspace& workspace, const command::OpenToastFile& /*open*/) {
    if (workspace.toast && !workspace.toast->file.empty())
        toast_if_failed(workspace, workspace.host.open_in_viewer(workspace.toast->file));
}

void handle(Workspace& /*workspace*/, Document& document, const command::FollowReason& /*follow*/) {
    if (const auto* reason = reason_for_emptiness(document); reason != nullptr && reason->suggested_eye)
        document.overrides.view.eye = *reason->suggested_eye;
}

} // namespace glibview::app
