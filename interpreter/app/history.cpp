#include "app/history.hpp"

#include "app/handlers.hpp"

namespace glibview::app {
namespace {

/// Nudges that follow each other this closely are one step to undo.
constexpr double step_pause_seconds = 0.4;
/// During a long drag, the unsaved values are stored this often.
constexpr double store_interval_seconds = 0.5;

void store_unsaved_values(Workspace& workspace, Document& document) {
    if (!document.unsaved)
        return;
    workspace.stored_at = workspace.host.now_seconds();
    const Status stored = document.unsaved->store(document.overrides.tuned());
    if (!std::exchange(workspace.has_failed_to_store, !stored) && !stored)
        toast_if_failed(workspace,
                        Failure{"unsaved values will be lost when this window closes: " + stored.error()});
}

void reload_values(Workspace& workspace, Document& document, tuning::UnsavedValues& unsaved) {
    auto restored = unsaved.restore();
    if (restored)
        document.overrides.replace_values(std::move(*restored));
    else
        toast_if_failed(workspace, restored.failure());
}

} // namespace

bool is_at_rest(const Workspace& workspace) {
    const Document* document = workspace.document.get();
    return !workspace.is_held && workspace.host.now_seconds() >= workspace.step_ends_at &&
           (document == nullptr || (!document->pointer.button && document->gestures.empty()));
}

void continue_step(Workspace& workspace) {
    workspace.step_ends_at = workspace.host.now_seconds() + step_pause_seconds;
}

void end_step(Workspace& workspace) {
    workspace.step_ends_at = 0;
    if (!workspace.has_scene())
        return;
    workspace.document->overrides.end_gesture();
    for (const tuning::Step& step : workspace.document->overrides.take_new_steps())
        workspace.host.record_step(step);
}

void update_history(Workspace& workspace, Document& document) {
    if (is_at_rest(workspace))
        end_step(workspace);
    // Values belong to the files that came with them, so they wait until those have been loaded.
    if (!document.live.is_loading()) {
        if (std::exchange(document.reloads_values, false) && document.unsaved)
            reload_values(workspace, document, *document.unsaved);
        for (const tuning::Snapshot& snapshot : std::exchange(document.snapshots_to_restore, {}))
            document.overrides.restore(snapshot);
    }
    if (!workspace.is_held || workspace.host.now_seconds() >= workspace.stored_at + store_interval_seconds)
        store_unsaved_values(workspace, document);
}

void store_unsaved_values_on_closing(Workspace& workspace) {
    if (Document* document = workspace.document.get(); document != nullptr && document->unsaved) {
        document->unsaved->mark_stale();
        store_unsaved_values(workspace, *document);
    }
}

void handle(Workspace& workspace, const command::Hold& hold) {
    end_step(workspace);
    workspace.is_held = hold.is_held;
}

void handle(Workspace& workspace, const command::Restore& restore) {
    end_step(workspace);
    if (workspace.document)
        workspace.document->snapshots_to_restore.push_back(restore.snapshot);
}

void handle(Workspace& workspace, const command::ReloadValues& /*reload*/) {
    if (workspace.document)
        workspace.document->reloads_values = true;
}

} // namespace glibview::app
