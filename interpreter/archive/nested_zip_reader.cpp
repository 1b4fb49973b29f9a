#include "archive/nested_zip_reader.hpp"

#include <functional>
#include <sstream>
#include <utility>

namespace glibview::archive {
namespace {

/// A stream that fetches its bytes only when the first one is read.
class LazyStream final : private std::streambuf, public std::istream {
public:
    explicit LazyStream(std::function<Result<std::string>()> fetch)
        : std::istream(this), fetch_(std::move(fetch)) {}

private:
    std::streambuf::int_type underflow() override {
        if (fetch_) {
            auto bytes = std::exchange(fetch_, nullptr)();
            if (!bytes)
                throw std::ios::failure(bytes.error()); // The stream catches it, and becomes bad().
            bytes_ = std::move(*bytes);
            setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
        }
        using Traits = std::streambuf::traits_type;
        return gptr() == egptr() ? Traits::eof() : Traits::to_int_type(*gptr());
    }

    std::function<Result<std::string>()> fetch_;
    std::string bytes_;
};

} // namespace

Result<ZipReader*> NestedZipReader::open_nested_zip(const Path& file,
                                                    std::span<const ZipEntryOffset> places) {
    if (open_zips_.empty() || open_file_ != file) {
        open_zips_.clear();
        auto opened = files_.open(file);
        auto zip = opened ? ZipReader::open(std::move(opened->stream)) : opened.failure();
        if (!zip)
            return zip.failure();
        open_file_ = file;
        open_zips_.emplace_back(ZipEntryOffset(), std::move(*zip));
    }
    for (std::size_t depth = 1; depth <= places.size(); ++depth) {
        const ZipEntryOffset place = places[depth - 1];
        if (depth < open_zips_.size() && open_zips_[depth].first == place)
            continue;
        while (open_zips_.size() > depth)
            open_zips_.pop_back();
        auto bytes = open_zips_.back().second.unpack(place);
        auto zip = bytes ? ZipReader::open(std::make_unique<std::istringstream>(std::move(*bytes)))
                         : bytes.failure();
        if (!zip)
            return zip.failure();
        open_zips_.emplace_back(place, std::move(*zip));
    }
    return &open_zips_[places.size()].second;
}

Result<ZipReader*> NestedZipReader::zip_containing(const StoredFile& entry) {
    return open_nested_zip(entry.file, std::span(entry.entry_offsets).first(entry.entry_offsets.size() - 1));
}

Result<ZipDirectory> NestedZipReader::list(const StoredFile& zip, std::size_t most) {
    const std::scoped_lock lock(mutex_);
    const auto reader = open_nested_zip(zip.file, zip.entry_offsets);
    return reader ? (*reader)->list(most) : reader.failure();
}

Result<std::string> NestedZipReader::read(const StoredFile& stored) {
    if (stored.entry_offsets.empty())
        return read_file(files_, stored.file, static_cast<std::size_t>(stored.size));
    const std::scoped_lock lock(mutex_);
    const auto zip = zip_containing(stored);
    return zip ? (*zip)->unpack(stored.entry_offsets.back()) : zip.failure();
}

Result<OpenFile> NestedZipReader::open(const StoredFile& stored) {
    if (stored.entry_offsets.empty())
        return files_.open(stored.file);
    const std::scoped_lock lock(mutex_);
    const auto zip = zip_containing(stored);
    if (const Status possible = zip ? (*zip)->can_unpack(stored.entry_offsets.back()) : zip.failure();
        !possible)
        return possible.failure();
    return OpenFile{std::make_unique<LazyStream>([this, stored] { return read(stored); }), stored.size};
}

} // namespace glibview::archive
