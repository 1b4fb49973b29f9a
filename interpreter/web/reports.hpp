#pragma once

#include "ui/workspace.hpp"

namespace glibview::web {

/// Keeps the page's Host told of the open scene: its files, its problems and its state.
class Reports {
public:
    /// After anything that may have changed them.
    void update(const ui::Workspace& workspace);

    /// The next update() tells the state, even if it is the same.
    void repeat_state() { state_ = {}; }

private:
    static void report_load(const ui::Workspace& workspace);

    std::size_t load_count_ = 0;
    std::string frame_failure_;
    std::string_view state_;
};

} // namespace glibview::web
