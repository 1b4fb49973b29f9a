#pragma once

#include "base/memory_files.hpp"
#include "system/logged_files.hpp"

#include <functional>
#include <map>

// In a browser, the page is the operating system.
namespace glibview::system {

/// The page's files, which disk() reads.
MemoryFiles& page_files();
/// The same object as disk().
LoggedFiles& logged_page_files();

/// Where the program's output goes. web/ sets the functions before anything is saved.
struct PageOutput {
    using TakeFile = std::function<void(const Path&, std::string_view bytes)>;

    TakeFile take_edited_file;
    TakeFile take_download;
    TakeFile take_exported_zip;
    TakeFile take_state_text;
    /// What load_state_text() finds: the texts that the page has given, or that have been saved since.
    std::map<Path, std::string> state_texts;
};

PageOutput& page_output();

} // namespace glibview::system
