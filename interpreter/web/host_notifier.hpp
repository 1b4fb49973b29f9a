#pragma once

#include "ui/workspace.hpp"

namespace glibview::web {

/// Tells the page's Host about the open scene: its files, its problems and its state.
class HostNotifier {
public:
    /// Call this after anything that may have changed the scene's files, problems or state.
    void update(const ui::Workspace& workspace);

    /// The next update() reports the state, even if the state has not changed.
    void repeat_state() { state_ = {}; }

private:
    static void report_load(const ui::Workspace& workspace);

    std::size_t load_count_ = 0;
    std::string frame_failure_;
    std::string_view state_;
};

} // namespace glibview::web
