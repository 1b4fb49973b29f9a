#include "output/video_draft.hpp"

#include "output/numbered_name.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <random>
#include <utility>

namespace glibview::output {
namespace {

/// Copies every file beside its destination before any takes its place.
Status copy_all(std::span<const Path> files, const std::function<Path(const Path&)>& destination_of) {
    std::vector<system::PendingFile> copies;
    for (const Path& file : files) {
        auto copy = system::PendingFile::create(destination_of(file));
        if (!copy)
            return copy.failure();
        if (Status copied = copy->copy_from(file); !copied)
            return copied;
        copies.push_back(std::move(*copy));
    }
    return system::commit_all(copies);
}

Path free_name(const Path& folder, const std::string& stem, const std::string& extension) {
    Path path = folder / to_path(stem + extension);
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(std::filesystem::symlink_status(path, ignored)); ++number)
        path = folder / to_path(fmt::format("{}-{}{}", stem, number, extension));
    return path;
}

} // namespace

Result<StagedVideo> StagedVideo::create(const Path& destination, const VideoFormat& format) {
    // A destination that can't be written should fail now, and not after the last frame.
    const auto name = parse_frame_pattern(destination);
    if (const auto probe = system::PendingFile::create(name ? name->path_for(1) : destination); !probe)
        return probe.failure();
    std::error_code error;
    const Path parent = std::filesystem::temp_directory_path(error);
    const Path folder = parent / fmt::format("glibview-video-{:08x}", std::random_device()());
    if (error || !std::filesystem::create_directory(folder, error))
        return Failure{fmt::format("cannot work in the system's temporary folder: {}", error.message())};
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
    return StagedVideo(system::absolute_path(folder), destination, format);
}

StagedVideo::StagedVideo(Path folder, Path destination, const VideoFormat& format)
    : folder_(std::move(folder)), destination_(std::move(destination)),
      destination_folder_identity_(system::disk().stamp(destination_.parent_path()).identity),
      replaces_earlier_(format.replaces_earlier),
      fallback_folder_(format.fallback_folder.value_or(system::home_folder())) {}

StagedVideo::StagedVideo(StagedVideo&& other) noexcept
    : folder_(std::exchange(other.folder_, {})), destination_(std::move(other.destination_)),
      destination_folder_identity_(other.destination_folder_identity_),
      replaces_earlier_(other.replaces_earlier_), fallback_folder_(std::move(other.fallback_folder_)) {}

StagedVideo::~StagedVideo() {
    std::error_code ignored;
    if (!folder_.empty())
        std::filesystem::remove_all(folder_, ignored);
}

/// Finds the destination's folder even if it has been renamed,
/// by looking for its identity in the parent folder.
Path StagedVideo::present_destination_folder() const {
    const Path folder = destination_.parent_path();
    if (system::disk().stamp(folder).exists)
        return folder;
    const Path above = system::absolute_path(folder).parent_path();
    const auto entries = system::disk().list(above);
    for (const FolderEntry& entry : entries ? std::span(*entries) : std::span<const FolderEntry>()) {
        if (entry.is_folder &&
            system::disk().stamp(above / to_path(entry.name)).identity == destination_folder_identity_)
            return above / to_path(entry.name);
    }
    return folder;
}

/// Numbered pictures get a new folder, so that they mix with no others.
/// Returns that folder, or the video's file.
Result<Path> StagedVideo::deliver_under_free_name(std::span<const Path> files, const Path& folder,
                                                  bool is_whole) const {
    const std::string mark = is_whole ? "" : "-partial";
    if (!parse_frame_pattern(destination_)) {
        const Path path =
            free_name(folder, to_utf8(destination_.stem()) + mark, to_utf8(destination_.extension()));
        const Status copied = copy_all(files, [&](const Path&) { return Path(path); });
        return copied ? Result<Path>(path) : copied.failure();
    }
    const Path own_folder = free_name(folder, "frames" + mark, "");
    std::error_code reported_by_copying;
    std::filesystem::create_directory(own_folder, reported_by_copying);
    const Status copied = copy_all(files, [&](const Path& file) { return own_folder / file.filename(); });
    if (!copied)
        std::filesystem::remove(own_folder, reported_by_copying);
    return copied ? Result<Path>(own_folder) : copied.failure();
}

VideoOutcome StagedVideo::deliver(std::span<const Path> files, const Status& ended) {
    VideoOutcome outcome{.status = ended, .is_complete = static_cast<bool>(ended)};
    if (files.empty())
        return outcome;
    const bool is_numbered = parse_frame_pattern(destination_).has_value();
    if (ended && (replaces_earlier_ || !system::disk().stamp(destination_).exists)) {
        outcome.status = copy_all(files, [&](const Path& file) {
            return is_numbered ? destination_.parent_path() / file.filename() : destination_;
        });
        if (outcome.status)
            return {.saved = destination_, .is_complete = true};
    }
    std::vector<Path> folders{present_destination_folder()};
    if (!fallback_folder_.empty())
        folders.push_back(fallback_folder_);
    for (const Path& folder : folders) {
        const auto saved = deliver_under_free_name(files, folder, outcome.is_complete);
        if (saved) {
            outcome.saved = system::absolute_path(*saved);
            return outcome;
        }
        if (outcome.status)
            outcome.status = saved.failure();
    }
    outcome.saved = is_numbered ? folder_ : files.front();
    outcome.is_in_temporary_folder = true;
    folder_.clear();
    return outcome;
}

} // namespace glibview::output
