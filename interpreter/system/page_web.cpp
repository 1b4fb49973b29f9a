#include "system/page_web.hpp"

#include "base/unrooted_files.hpp"
#include "system/disk.hpp"

namespace glibview::system {

MemoryFiles& page_files() {
    static MemoryFiles files;
    return files;
}

LoggedFiles& logged_page_files() {
    static const UnrootedFiles unrooted(page_files());
    static LoggedFiles files(unrooted);
    return files;
}

const Files& disk() {
    return logged_page_files();
}

PageOutput& page_output() {
    static PageOutput output;
    return output;
}

} // namespace glibview::system
