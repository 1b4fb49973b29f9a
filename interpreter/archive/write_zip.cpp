#include "archive/zip.hpp"
#include "archive/zip_stream.hpp"
#include "base/limits.hpp"

#include <fmt/format.h>
#include <minizip/zip.h>

#include <algorithm>
#include <sstream>

namespace glibview::archive {
namespace {

void add_zip_names(const Files& files, const std::string& folder, std::vector<std::string>& names) {
    const auto entries = files.list(to_path("/" + folder));
    if (!entries)
        return;
    for (const FolderEntry& entry : *entries) {
        if (entry.is_folder)
            add_zip_names(files, folder + entry.name + "/", names);
        else
            names.push_back(folder + entry.name);
    }
}

bool add_entry(zipFile archive, const std::string& name, std::string_view bytes) {
    constexpr uLong names_are_utf8 = 1U << 11U;
    constexpr uLong made_on_unix = 3U << 8U; // Without this, Info-ZIP reads the names as DOS names.
    zip_fileinfo info{};
    info.tmz_date.tm_year = 1980;
    info.tmz_date.tm_mday = 1;
    info.external_fa = 0100644UL << 16U;
    return zipOpenNewFileInZip4(archive, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                                nullptr, 0, made_on_unix, names_are_utf8) == ZIP_OK &&
           zipWriteInFileInZip(archive, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
           zipCloseFileInZip(archive) == ZIP_OK;
}

/// Refuses files that read_zip() could not read back.
Status check_zip_limits(const Files& files, const std::vector<std::string>& names) {
    std::uint64_t total = 0;
    for (const std::string& name : names) {
        total += files.stamp(to_path("/" + name)).size;
        if (name.size() > limits::zip_name_bytes)
            return Failure{fmt::format("a name is past a zip's limit of {} bytes", limits::zip_name_bytes)};
    }
    if (names.size() > limits::zip_entries || total > limits::zip_bytes)
        return Failure{fmt::format("the files are past a zip's limit of {} files and {} MB",
                                   limits::zip_entries, limits::zip_bytes / limits::megabyte)};
    return {};
}

} // namespace

std::vector<std::string> zip_names(const Files& files) {
    std::vector<std::string> names;
    add_zip_names(files, "", names);
    std::ranges::sort(names);
    return names;
}

Result<std::string> write_zip(const Files& files) {
    const std::vector<std::string> names = zip_names(files);
    if (const Status fits = check_zip_limits(files, names); !fits)
        return fits.failure();

    const Failure no_memory{"there is not enough memory for the zip"};
    std::ostringstream zip;
    zlib_filefunc64_def callbacks = minizip_callbacks(zip);
    const auto close = [](zipFile archive) { return zipClose(archive, nullptr); };
    std::unique_ptr<void, decltype(close)> archive(
        zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &callbacks));
    if (!archive)
        return no_memory;
    for (const std::string& name : names) {
        const auto bytes = read_file(files, to_path("/" + name), limits::zip_bytes);
        if (!bytes)
            return bytes.failure();
        if (!add_entry(archive.get(), name, *bytes))
            return no_memory;
    }
    if (close(archive.release()) != ZIP_OK)
        return no_memory;
    return std::move(zip).str();
}

} // namespace glibview::archive
