#include "system/page_web.hpp"

#include "base/unrooted_files.hpp"
#include "system/disk.hpp"

namespace glibview::system {

MemoryFiles& page_files() {
    static MemoryFiles files;
    return files;
}

const Files& disk() {
    static const UnrootedFiles files(page_files());
    return files;
}

PageOutput& page_output() {
    static PageOutput output;
    return output;
}

} // namespace glibview::system
