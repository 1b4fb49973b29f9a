#pragma once

// When the user's changes become a step to undo, and when they are stored for a later run.
namespace glibview::app {

struct Document;
struct Workspace;

/// Whether the user has let go, and has paused since the last nudge.
bool is_at_rest(const Workspace& workspace);

/// Call this for a change that comes in a quick series, as from a wheel or a repeating key. The series is one
/// step.
void continue_step(Workspace& workspace);
/// Makes a step of what has changed since the last one, and tells the host.
void end_step(Workspace& workspace);

/// Call this once a frame. It ends a step that is over, carries out the commands that waited for a load, and
/// stores the unsaved values in case the program is killed.
void update_history(Workspace& workspace, Document& document);

/// Stores the unsaved values even if they have not changed, since another window may have removed one
/// meanwhile.
void store_unsaved_values_on_closing(Workspace& workspace);

} // namespace glibview::app
