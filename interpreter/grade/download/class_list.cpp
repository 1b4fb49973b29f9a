#include "grade/download/class_list.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace glibview {
namespace {

/// One of a download's own files, or one of its folders with the files below that.
struct TopEntry {
    bool is_folder = false;
    std::vector<HeldFile> files;
    std::optional<PlatformName> named;
    bool holds_work = false;
};

struct TopLevel {
    Path path;
    std::map<std::string, TopEntry> entries;
};

bool is_work(const HeldFile& file, ClassRules rules) {
    const Path path = to_path(file.name);
    return is_glib_name(path) || is_zip_name(path) || (rules.takes_shaders && stage_by_name(path));
}

TopLevel top_level(Path path, const std::vector<HeldFile>& files, ClassRules rules) {
    TopLevel top{std::move(path)};
    for (HeldFile file : files) {
        const std::size_t slash = file.name.find('/');
        TopEntry& entry = top.entries[file.name.substr(0, slash)];
        entry.holds_work = entry.holds_work || is_work(file, rules);
        if (slash != std::string::npos) {
            entry.is_folder = true;
            file.name.erase(0, slash + 1);
        }
        if (!file.name.empty())
            entry.files.push_back(std::move(file));
    }
    for (auto& [name, entry] : top.entries)
        entry.named = parse_platform_name(name, entry.is_folder);
    return top;
}

/// A texture called "scan_2024_05_a.bmp" doesn't make a project a class.
bool has_platform_names(const TopLevel& top) {
    const auto any = [&](auto holds) {
        return std::ranges::any_of(top.entries, [&](const auto& item) { return holds(item.second); });
    };
    return any([](const TopEntry& entry) { return entry.named && entry.holds_work; }) ||
           (any([](const TopEntry& entry) { return entry.named.has_value(); }) &&
            !any([](const TopEntry& entry) { return entry.holds_work; }));
}

bool has_several_projects(const TopLevel& top) {
    std::size_t projects = 0;
    for (const auto& [name, entry] : top.entries) {
        if (entry.holds_work && !entry.is_folder && !is_zip_name(to_path(name)))
            return false;
        projects += entry.holds_work ? 1 : 0;
    }
    return projects > 1;
}

/// What is in a download's only folder or zip.
std::optional<TopLevel> unwrapped(const TopLevel& top, ClassRules rules, Unpacker& unpacker) {
    if (top.entries.size() != 1 || top.entries.begin()->second.named)
        return std::nullopt;
    const auto& [name, entry] = *top.entries.begin();
    if (entry.is_folder)
        return top_level(top.path / to_path(name), entry.files, rules);
    const HeldFile& zip = entry.files.front();
    const bool is_within_limits =
        zip.stored.places.empty() || (zip.stored.places.size() == 1 && zip.stored.size <= limits::zip_bytes);
    if (!is_zip_name(to_path(name)) || zip.link || !is_within_limits)
        return std::nullopt;
    const auto listing = list_zip(unpacker, zip.stored, limits::download_files);
    return listing ? std::optional(top_level(top.path / to_path(name), listing->files, rules)) : std::nullopt;
}

std::optional<TopLevel> find_class(const TopLevel& top, ClassRules rules, Unpacker& unpacker) {
    constexpr int most_wrappers = 4;
    std::optional<TopLevel> level = top;
    for (int depth = 0; level && depth <= most_wrappers; ++depth) {
        // Told that a folder is a class, we take its only folder for a student's. A zip often has one round
        // all.
        const bool may_guess = !rules.is_a_class || is_zip_name(top.path);
        if (has_platform_names(*level) || (may_guess && has_several_projects(*level)))
            return level;
        level = unwrapped(*level, rules, unpacker);
    }
    return rules.is_a_class ? std::optional(top) : std::nullopt;
}

std::map<std::string, std::vector<Student>> read_roster(const TopLevel& top, Unpacker& unpacker) {
    const auto entry = top.entries.find(std::string(gradescope_roster_name));
    if (entry == top.entries.end() || entry->second.is_folder ||
        entry->second.files.front().stored.size > limits::zip_bytes)
        return {};
    const auto text = unpacker.read(entry->second.files.front().stored);
    return parse_gradescope_roster(text ? *text : "");
}

HandedIn new_share(const Path& top, const std::string& name, const TopEntry& entry) {
    if (!entry.named)
        return {{{entry.is_folder ? name : to_utf8(to_path(name).stem())}}, top / to_path(name)};
    const Student& student = entry.named->student;
    return {.students = {student},
            .path = top / to_path(entry.is_folder ? name : student.name + "_" + student.id),
            .is_from_canvas = entry.named->platform == Platform::canvas};
}

std::vector<HandedIn> share_class(const TopLevel& top, ClassRules rules, Unpacker& unpacker,
                                  Diagnostics& notes) {
    const auto roster = read_roster(top, unpacker);
    const bool takes_any_folder = rules.is_a_class || !has_platform_names(top);
    std::map<std::pair<std::string, std::string>, HandedIn> shares;
    for (const auto& [name, entry] : top.entries) {
        const bool is_link = !entry.is_folder && entry.files.front().link;
        const bool may_be_a_student = entry.is_folder || is_zip_name(to_path(name));
        if (!entry.named && !may_be_a_student && (entry.holds_work || is_link))
            notes.note("no-student"_code, {make_source(top.path / to_path(name), "")},
                       "this is in no student's folder or zip, and is not checked");
        const bool is_wanted = entry.holds_work || (takes_any_folder && !name.starts_with('.'));
        if (!entry.named && !(may_be_a_student && is_wanted))
            continue;
        const auto key = entry.named ? std::pair(entry.named->student.name, entry.named->student.id)
                                     : std::pair(name, std::string());
        HandedIn& share = shares.try_emplace(key, new_share(top.path, name, entry)).first->second;
        if (const auto listed = roster.find(name); listed != roster.end() && !listed->second.empty())
            share.students = listed->second;
        share.is_late = share.is_late || (entry.named && entry.named->is_late);
        for (HeldFile file : entry.files) {
            if (entry.named && !entry.is_folder)
                file.name = entry.named->own_name;
            share.uploads.push_back({std::move(file), entry.named ? entry.named->upload : 0});
        }
    }
    std::vector<HandedIn> in_order;
    in_order.reserve(shares.size());
    for (auto& [key, share] : shares)
        in_order.push_back(std::move(share));
    std::ranges::stable_sort(in_order, {},
                             [](const HandedIn& share) { return lower_case(share.students[0].name); });
    return in_order;
}

} // namespace

std::vector<HandedIn> share_out(const Path& path, std::vector<HeldFile> files, ClassRules rules,
                                Unpacker& unpacker, Diagnostics& notes) {
    const std::string name = to_utf8(real_path(path).filename());
    const bool is_zip = is_zip_name(path);
    const auto named = parse_platform_name(name, !is_zip);
    // A download may itself be called "project_2024_05_all.zip".
    if (const auto top = top_level(path, files, rules);
        !named || rules.is_a_class || has_platform_names(top)) {
        if (const auto found = find_class(top, rules, unpacker))
            return share_class(*found, rules, unpacker, notes);
    }
    HandedIn all{.students = {named ? named->student : Student{is_zip ? to_utf8(path.stem()) : name}},
                 .path = path,
                 .is_late = named && named->is_late};
    for (HeldFile& file : files)
        all.uploads.push_back({std::move(file)});
    return {std::move(all)};
}

} // namespace glibview
