#include "grade/download/submission.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "grade/download/last_uploads.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

using HeldByName = std::map<std::string, HeldFile>;

void put_zips_last(std::vector<HeldFile>& files) {
    std::ranges::stable_sort(files, {}, [](const HeldFile& file) {
        return std::pair(is_zip_name(to_path(file.name)), file.name);
    });
}

class Gathering {
public:
    Gathering(Submission& submission, Unpacker& unpacker) : submission_(submission), unpacker_(unpacker) {}

    /// A later file replaces an earlier one. `depth` counts the zips that they are in.
    HeldByName laid_out(std::vector<HeldFile> files, const Path& folder, std::size_t depth) {
        HeldByName all;
        charge_for(files);
        for (HeldFile& file : files) {
            if (!within_limits_ || file.is_folder())
                continue;
            if (is_zip_name(to_path(file.name)) && !file.link)
                open_zip(file, folder.filename() == to_path(file.name) ? folder : folder / to_path(file.name),
                         depth + 1, all);
            else
                all[file.name] = file;
        }
        return all;
    }

    void take(const HeldByName& all) {
        for (const auto& [name, file] : all) {
            if (!within_limits_)
                break;
            if (file.link)
                follow(file, all);
            else
                submission_.files[to_path(name)] = file.stored;
        }
        if (within_limits_)
            return;
        submission_.files.clear();
        submission_.diagnostics.error("limit"_code, place_of(submission_.path), within_limits_.error());
    }

private:
    static Location place_of(const Path& path) { return {make_source(path, "")}; }

    void count_file() {
        if (++file_count_ > limits::zip_entries)
            within_limits_ =
                Failure{fmt::format("it holds more than the limit of {} files", limits::zip_entries)};
    }

    /// By the sizes that the zips claim, so before any of it is unpacked.
    void charge_for(std::span<const HeldFile> files) {
        for (const HeldFile& file : files) {
            count_file();
            const std::uint64_t size = file.stored.places.empty() ? 0 : file.stored.size;
            if (size > room_)
                within_limits_ = Failure{fmt::format("unpacked, it is larger than the limit of {} MB",
                                                     limits::zip_bytes / limits::megabyte)};
            room_ -= std::min(size, room_);
        }
    }

    void open_zip(const HeldFile& zip, const Path& path, std::size_t depth, HeldByName& all) {
        if (depth > limits::zip_depth) {
            within_limits_ =
                Failure{fmt::format("it has zips within zips, past the limit of {} deep", limits::zip_depth)};
            return;
        }
        auto listing = list_zip(unpacker_, zip.stored, limits::zip_entries);
        if (const Status whole = listing ? listing->whole : listing.failure(); !whole) {
            submission_.diagnostics.error("bad-archive"_code, place_of(path),
                                          "cannot open this zip: " + whole.error());
            return;
        }
        put_zips_last(listing->files);
        const HeldByName inside = laid_out(std::move(listing->files), path, depth);
        // Where it would replace a file, it gets a folder of its own name.
        std::string prefix = zip.name.substr(0, zip.name.rfind('/') + 1);
        if (std::ranges::any_of(inside, [&](const auto& item) { return all.contains(prefix + item.first); }))
            prefix = zip.name + "/";
        for (const auto& [name, file] : inside)
            all[prefix + name] = {prefix + name, file.stored, file.link};
    }

    void follow(const HeldFile& link, const HeldByName& all) {
        const Path path = to_path(link.name);
        const Path target = (path.parent_path() / *link.link / "").lexically_normal().parent_path();
        if (target == "." || is_within(path, target))
            return;
        const std::u8string generic = target.generic_u8string();
        const std::string name(generic.begin(), generic.end());
        bool leads_inside = false;
        for (auto item = all.lower_bound(name); item != all.end() && item->first.starts_with(name); ++item) {
            const std::string rest = item->first.substr(name.size());
            if (item->second.link || !(rest.empty() || rest.starts_with('/')))
                continue;
            leads_inside = true;
            count_file();
            // A scene is checked once, under its own name.
            if (rest.empty() || !is_glib_name(to_path(rest)))
                submission_.files[to_path(link.name + rest)] = item->second.stored;
        }
        if (!leads_inside)
            submission_.diagnostics.note(
                "outside-submission"_code, place_of(submission_.path / path),
                "this link leads to none of the submission's own files, and is left out");
    }

    Submission& submission_;
    Unpacker& unpacker_;
    std::size_t file_count_ = 0;
    std::uint64_t room_ = limits::zip_bytes;
    Status within_limits_;
};

std::string joined(const std::vector<Student>& students, std::string Student::*field) {
    std::string text;
    for (const Student& student : students)
        text += (text.empty() ? "" : ", ") + student.*field;
    return text;
}

} // namespace

std::string Submission::names() const {
    return joined(students, &Student::name);
}

std::string Submission::ids() const {
    return joined(students, &Student::id);
}

Submission gather(HandedIn handed_in, Unpacker& unpacker) {
    Submission submission{handed_in.students, handed_in.path, handed_in.is_late};
    std::vector<HeldFile> files;
    if (handed_in.is_from_canvas) {
        files = last_uploads(handed_in, unpacker, submission.diagnostics);
    } else {
        for (Upload& upload : handed_in.uploads)
            files.push_back(std::move(upload.file));
        put_zips_last(files);
    }
    Gathering gathering(submission, unpacker);
    gathering.take(gathering.laid_out(std::move(files), submission.path, 0));
    return submission;
}

} // namespace glibview
