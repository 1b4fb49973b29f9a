#pragma once

#include "app/panels/problems.hpp"

namespace glibview::app {

struct ProgressModel {
    std::string text;
    double fraction = 0;
};

/// Why the picture is empty.
struct ReasonModel {
    Problem problem;        ///< Its message starts with a capital letter.
    bool can_frame = false; ///< command::FollowReason brings the shapes into view.
};

struct ToastModel {
    std::string text;
    bool is_failure = false;
    bool has_file = false; ///< command::OpenToastFile shows the file that the toast is about.
};

/// The cards that lie over the picture. An empty text has no card.
struct NoticesModel {
    std::string stale; ///< Says that this is the last good picture.
    std::optional<ProgressModel> progress;
    std::string busy;                  ///< Says that a frame is taking long.
    std::vector<std::string> messages; ///< The scene's message boxes, until command::DismissMessages.
    bool has_more_messages = false;
    std::optional<ReasonModel> reason;
    std::optional<ToastModel> toast;
};

NoticesModel notices_model(const Workspace& workspace);

void show_toast(Workspace& workspace, std::string text);
/// Shows a toast about a file that has been made for the user, with a button that opens the file.
void show_file_toast(Workspace& workspace, std::string text, const Path& file);
/// Prints a failure on standard error.
void print_if_failed(const Status& status);
/// Prints a failure on standard error, and shows it in a toast.
void toast_if_failed(Workspace& workspace, const Status& status);

} // namespace glibview::app
