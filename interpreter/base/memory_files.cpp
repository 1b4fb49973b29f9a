#include "base/memory_files.hpp"

#include <algorithm>

namespace glibview {
namespace {

/// The canonical form of a path: it starts at the root, and has no ".", ".." or final slash.
Path rooted(const Path& path) {
    const Path normal = (Path("/") / path.relative_path()).lexically_normal();
    return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

/// Reads shared bytes without copying them.
class SharedBytesStream final : private std::streambuf, public std::istream {
public:
    explicit SharedBytesStream(std::shared_ptr<const std::string> bytes)
        : std::istream(this), bytes_(std::move(bytes)) {
        // A stream writes to its get area only to put back another character, which by default fails.
        char* start = const_cast<char*>(bytes_->data());
        setg(start, start, start + bytes_->size());
    }

private:
    std::shared_ptr<const std::string> bytes_;
};

} // namespace

void MemoryFiles::write(const Path& file, std::string bytes) {
    const Path path = rooted(file);
    if (!path.has_relative_path())
        return; // The root stays a folder.
    const std::scoped_lock lock(mutex_);
    auto [node, is_new] = nodes_.try_emplace(path);
    nodes_.erase(std::next(node), end_of(node));
    node->second = {std::make_shared<const std::string>(std::move(bytes)), ++revision_};
    while (is_new) {
        std::tie(node, is_new) = nodes_.try_emplace(node->first.parent_path());
        node->second = {nullptr, revision_};
    }
}

void MemoryFiles::remove(const Path& path) {
    const std::scoped_lock lock(mutex_);
    auto node = nodes_.find(rooted(path));
    if (node == nodes_.end())
        return;
    nodes_.erase(std::next(node), end_of(node));
    while (node != nodes_.begin() && end_of(node) == std::next(node)) {
        const auto folder = nodes_.find(node->first.parent_path());
        nodes_.erase(node);
        node = folder;
    }
    node->second.revision = ++revision_;
}

FileStamp MemoryFiles::stamp(const Path& path) const {
    const std::scoped_lock lock(mutex_);
    const auto node = nodes_.find(rooted(path));
    if (node == nodes_.end())
        return {};
    const auto& [bytes, revision] = node->second;
    return {.exists = true, .identity = revision, .size = bytes ? bytes->size() : 0};
}

Result<OpenFile> MemoryFiles::open(const Path& file) const {
    const std::scoped_lock lock(mutex_);
    const auto node = nodes_.find(rooted(file));
    if (node == nodes_.end())
        return cannot_read(file, "there is no such file");
    const auto& bytes = node->second.bytes;
    if (!bytes)
        return is_a_folder_failure(file);
    return OpenFile{std::make_unique<SharedBytesStream>(bytes), bytes->size()};
}

Result<std::vector<FolderEntry>> MemoryFiles::list(const Path& folder) const {
    const std::scoped_lock lock(mutex_);
    const auto node = nodes_.find(rooted(folder));
    if (node == nodes_.end() || node->second.bytes)
        return cannot_read(folder, "there is no such folder");
    std::vector<FolderEntry> entries;
    for (auto entry = std::next(node), end = end_of(node); entry != end; entry = end_of(entry))
        entries.push_back({to_utf8(entry->first.filename()), !entry->second.bytes});
    return entries;
}

std::string MemoryFiles::folder_name(const Path& folder) const {
    const std::u8string name = rooted(folder).generic_u8string();
    return {name.begin(), name.end()};
}

MemoryFiles::Nodes::const_iterator MemoryFiles::end_of(Nodes::const_iterator node) const {
    const Path& folder = node->first;
    return std::find_if(node, nodes_.end(), [&](const auto& other) {
        return std::mismatch(folder.begin(), folder.end(), other.first.begin(), other.first.end()).first !=
               folder.end();
    });
}

} // namespace glibview
