#pragma once

#include "app/files/catalog.hpp"
#include "app/panels/parts.hpp"

namespace glibview::app {

/// The desktop's choice of scenes. A web page has a first screen of its own.
struct StartScreenModel {
    std::vector<CatalogEntry> examples;
    std::vector<CatalogEntry> recent;
    std::string folder_name; ///< The folder that is browsed, as the user reads and types it.
    Path parent_folder;
    std::vector<CatalogEntry> entries;
    std::string if_no_entries; ///< What stands in the place of `entries`, if there are none.
    bool can_close = false;    ///< A scene is open behind the screen.
};

void show_start_screen(Workspace& workspace);
/// Lists the start screen's folder again, if there is such a screen and the folder has changed.
void refresh_start_screen(Workspace& workspace);

} // namespace glibview::app
