#include "system/disk.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <cerrno>
#include <cmath>
#include <ctime>
#include <fstream>

namespace glibview::system {
namespace {

Path or_working_folder(const Path& path) {
    return path.empty() ? "." : path;
}

class Disk final : public Files {
public:
    FileStamp stamp(const Path& path) const override {
        const auto nanoseconds = [](uv_timespec_t time) {
            return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
        };
        uv_fs_t request;
        FileStamp stamp;
        if (uv_fs_stat(nullptr, &request, to_utf8(or_working_folder(path)).c_str(), nullptr) == 0) {
            const uv_stat_t& stat = request.statbuf;
            stamp = {true, stat.st_ino, stat.st_size, nanoseconds(stat.st_mtim), nanoseconds(stat.st_ctim)};
            constexpr double coarsest_timestamp_seconds = 2; // FAT stores times to the nearest 2 s.
            stamp.is_racy = stat.st_mtim.tv_nsec == 0 &&
                            std::abs(std::difftime(std::time(nullptr), stat.st_mtim.tv_sec)) <=
                                coarsest_timestamp_seconds;
        }
        uv_fs_req_cleanup(&request);
        return stamp;
    }

    Result<OpenFile> open(const Path& file) const override {
        std::error_code error;
        const auto status = std::filesystem::status(or_working_folder(file), error);
        if (std::filesystem::is_directory(status))
            return is_a_folder_failure(file);
        if (!error && !std::filesystem::is_regular_file(status))
            return Failure{fmt::format("'{}' is a pipe or a device, not a file", to_utf8(file))};
        const std::uintmax_t size = error ? 0 : std::filesystem::file_size(file, error);
        if (error)
            return cannot_read(file, error.message());
        auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
        if (!*stream)
            return cannot_read(file, std::generic_category().message(errno));
        return OpenFile{std::move(stream), size};
    }

    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        std::vector<FolderEntry> entries;
        std::error_code error;
        std::error_code broken_link;
        for (std::filesystem::directory_iterator entry(or_working_folder(folder), error), end;
             !error && entry != end; entry.increment(error))
            entries.push_back({to_utf8(entry->path().filename()), entry->is_directory(broken_link)});
        if (error)
            return cannot_read(folder, error.message());
        return entries;
    }

    /// The name is absolute, so that it means the same in any working folder.
    std::string folder_name(const Path& folder) const override {
        std::error_code ignored;
        return to_utf8(std::filesystem::weakly_canonical(or_working_folder(folder), ignored));
    }
};

} // namespace

const Files& disk() {
    static const Disk files;
    return files;
}

} // namespace glibview::system
