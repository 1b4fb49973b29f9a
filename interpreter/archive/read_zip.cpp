#include "archive/zip.hpp"
#include "archive/zip_reader.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"

#include <fmt/format.h>

#include <sstream>

namespace glibview::archive {

Result<std::unique_ptr<Files>> read_zip(std::string_view zip) {
    auto reader = ZipReader::open(std::make_unique<std::istringstream>(std::string(zip)));
    const auto directory = reader ? reader->list(limits::zip_entries) : reader.failure();
    if (!directory)
        return directory.failure();
    if (!directory->name_status)
        return directory->name_status.failure();

    auto files = std::make_unique<MemoryFiles>();
    std::uint64_t remaining_bytes = limits::zip_bytes;
    for (const ZipEntry& entry : directory->entries) {
        if (entry.path.ends_with('/'))
            continue;
        if (entry.size > remaining_bytes)
            return Failure{fmt::format("unpacked, it is larger than the limit of {} MB",
                                       limits::zip_bytes / limits::megabyte)};
        remaining_bytes -= entry.size;
        auto bytes = reader->unpack(entry.place);
        if (!bytes)
            return bytes.failure();
        files->write(to_path(entry.path), std::move(*bytes));
    }
    return std::unique_ptr<Files>(std::move(files));
}

} // namespace glibview::archive
