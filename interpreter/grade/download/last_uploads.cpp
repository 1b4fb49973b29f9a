#include "grade/download/last_uploads.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

bool is_source_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return is_glib_name(path) || stage_by_name(path) || extension == ".glsl" || extension == ".h";
}

/// In lower case, and without a scene's comments, which may hold the name of an earlier try.
std::string text_of_sources(std::span<const Upload> uploads, Unpacker& unpacker) {
    std::string all;
    for (const auto& [file, number] : uploads) {
        const Path path = to_path(file.name);
        if (!is_source_name(path) || file.link || all.size() + file.stored.size > limits::text_file_bytes)
            continue;
        const auto text = unpacker.read(file.stored);
        for (const std::string_view line : split(text ? std::string_view(*text) : "", "\r\n")) {
            const std::string_view words = trimmed(line);
            if (is_glib_name(path) ? !words.starts_with('#') || words.starts_with("#+")
                                   : words.starts_with('#'))
                all += lower_case(words) + "\n";
        }
    }
    return all;
}

} // namespace

std::vector<HeldFile> last_uploads(const HandedIn& handed_in, Unpacker& unpacker, Diagnostics& notes) {
    struct Version {
        Repeat repeat;
        const Upload* upload;
    };
    const std::string sources = text_of_sources(handed_in.uploads, unpacker);
    std::map<std::string, std::vector<Version>> by_name;
    for (const Upload& upload : handed_in.uploads) {
        const std::string& name = upload.file.name;
        Repeat repeat = parse_repeat(name);
        if (repeat.count > 0 && sources.find(lower_case(name)) != std::string::npos)
            repeat = {name};
        std::string spaced = repeat.first_name; // As in an address, a space may have become a plus.
        std::ranges::replace(spaced, '+', ' ');
        if (sources.find(lower_case(spaced)) != std::string::npos)
            repeat.first_name = spaced;
        by_name[lower_case(repeat.first_name)].push_back({repeat, &upload});
    }

    std::multimap<std::uint64_t, HeldFile> by_number;
    for (const auto& [name, versions] : by_name) {
        const Version& last = *std::ranges::max_element(versions, {}, [](const Version& version) {
            return std::pair(version.repeat.count, version.upload->number);
        });
        by_number.emplace(last.upload->number, last.upload->file)->second.name = last.repeat.first_name;
        const Path path = to_path(last.repeat.first_name);
        if (versions.size() > 1)
            notes.note(
                "later-upload"_code, {make_source(handed_in.path / path, "")},
                fmt::format("of {} uploads, the last counts: '{}'", versions.size(), last.upload->file.name));
        // A model, or a scene in a zip, may ask for "wood-1.bmp".
        for (const Version& version : versions) {
            if (version.repeat.count > 0 && !is_source_name(path) && !is_zip_name(path))
                by_number.emplace(version.upload->number, version.upload->file);
        }
    }
    std::vector<HeldFile> files;
    files.reserve(by_number.size());
    for (auto& [number, file] : by_number)
        files.push_back(std::move(file));
    return files;
}

} // namespace glibview
