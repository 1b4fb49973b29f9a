#include "grade/download/platforms.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

namespace glibview::grade {
namespace {

std::vector<Platform> platform_table() {
    return {
        {.name = "Moodle",
         // "Jane Doe_4567_assignsubmission_file/", or flat with "_oval.glib". The default group has no id.
         .patterns = {{R"((.+?)(?:_(\d+))?_assignsubmission_[a-z0-9]+_(.+))", 1, 2, 3},
                      {.pattern = R"((.+?)(?:_(\d+))?_assignsubmission_[a-z0-9]+_?)",
                       .name = 1,
                       .id = 2,
                       .is_for_folders = true}},
         .has_folders = true},
        {.name = "Blackboard",
         // "Project 1_jdoe_attempt_2026-01-15-23-10-05_oval.glib". Any word is taken for "attempt", in case
         // it is translated.
         .patterns = {{.pattern = R"((.+?_([^_]+))_[^_\d]+_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt))",
                       .name = 1,
                       .id = 2,
                       .own_name = 4,
                       .attempt = 3}},
         .has_receipts = true},
        {.name = "Brightspace",
         // "397063-2557369 - Jane Doe - Sep 24, 2026 926 PM/", or flat with " - oval.glib". Schools add
         // fields before the date.
         .patterns = {{.pattern = R"((\d+)-\d+ - (.+?) ?- ((?:(?!- ).)*?\b20\d\d\b(?:(?! - ).)*) - (.+))",
                       .name = 2,
                       .id = 1,
                       .own_name = 4,
                       .attempt = 3},
                      {.pattern = R"((\d+)-\d+ - (.+?) ?- ((?:(?! - ).)*?\b20\d\d\b.*))",
                       .name = 2,
                       .id = 1,
                       .attempt = 3,
                       .is_for_folders = true}},
         .index_file = "index.html",
         .has_folders = true},
        {.name = "Gradescope",
         .patterns = {{.pattern = R"((submission_(\d+)))", .name = 1, .id = 2, .is_for_folders = true}},
         .index_file = gradescope_roster_name,
         .has_folders = true},
        {.name = "Canvas",
         .patterns =
             {// Anonymous grading: "LATE_anon_aB3xZ_7890123_oval.glib".
              {R"((LATE_)?(anon_([A-Za-z0-9]{5}))_(?:(\d+)_|(?=(?:text|link)\.html$))(.+))", 2, 3, 5, 1, 4},
              // A quiz: "doe_jane123456_question_5551_7890123_oval.glib".
              {R"(((?:(?!_\d+_).)*?)(\d+)_question_\d+_(\d+)_(.+))", 1, 2, 4, 0, 3},
              // "doejane_LATE_123456_7890123_oval.glib". A group's name may end in a small number, so the
              // pattern with a long id comes first. A date, as in "grades_2026_01_15.csv", is not an id.
              {R"((.+?)_(LATE_|late_)?(?!20\d\d_(?:0\d_|1[0-2]_[0-3]\d\D))(\d{3,})_(\d+)_(.+))", 1, 3, 5, 2,
               4},
              {R"((?!.*_20\d\d_[01]\d_)(.+?)_(LATE_|late_)?(\d+)_(\d+)_(.+))", 1, 3, 5, 2, 4},
              // Text that the student typed into a box has no upload number.
              {R"((.+?)_(LATE_|late_)?(\d+)_((?:text|link)\.html))", 1, 3, 4, 2}},
         .renames_uploads = true},
    };
}

const std::regex& compiled(const NamePattern& form) {
    static const auto all = [] {
        std::map<const NamePattern*, std::regex> patterns;
        for (const Platform& platform : platforms()) {
            for (const NamePattern& each : platform.patterns)
                patterns.try_emplace(&each, std::string(each.pattern));
        }
        return patterns;
    }();
    return all.at(&form);
}

/// Makes a name safe as one part of a path, since ".." would lead out of the student's folder.
std::string as_path_part(const std::string& name) {
    return name == "." || name == ".." ? name + "_" : name;
}

/// Returns the month's number, from 1. It knows the starts of the names in English, French, Spanish,
/// Portuguese, Dutch and German.
std::optional<int> month_number(std::string_view word) {
    constexpr std::array<std::string_view, 12> starts{
        "jan ene",  "feb fév fev",     "mar mrt maa mär", "apr avr abr", "may mai mei", "jun juin",
        "jul juil", "aug aoû aou ago", "sep set",         "oct okt out", "nov",         "dec déc dic dez"};
    const std::string lower = lower_case(word);
    for (std::size_t month = 0; month < starts.size(); ++month) {
        if (std::ranges::any_of(split(starts[month], " "),
                                [&](std::string_view start) { return lower.starts_with(start); }))
            return static_cast<int>(month) + 1;
    }
    return std::nullopt;
}

} // namespace

std::span<const Platform> platforms() {
    static const std::vector<Platform> table = platform_table();
    return table;
}

std::optional<PlatformName> parse_platform_name(const Platform& platform, std::string_view name,
                                                bool is_folder) {
    const std::string text(name);
    std::smatch parts;
    const auto form = std::ranges::find_if(platform.patterns, [&](const NamePattern& each) {
        return (is_folder || !each.is_for_folders) && std::regex_match(text, parts, compiled(each));
    });
    if (form == platform.patterns.end())
        return std::nullopt;
    const auto field = [&](int group) { return group > 0 ? parts.str(static_cast<std::size_t>(group)) : ""; };
    const Student student{field(form->name), field(form->id)};
    const bool is_name_enough = student.id.empty() || student.name.ends_with("_" + student.id);
    return PlatformName{.platform = &platform,
                        .student = student,
                        .folder =
                            as_path_part(is_name_enough ? student.name : student.name + "_" + student.id),
                        .is_late = !field(form->late).empty(),
                        .upload = parse_digits(field(form->upload)),
                        .attempt = field(form->attempt),
                        .own_name = as_path_part(field(form->own_name))};
}

std::optional<PlatformName> parse_platform_name(std::string_view name, bool is_folder) {
    for (const Platform& platform : platforms()) {
        if (is_folder && !platform.has_folders)
            continue;
        if (auto named = parse_platform_name(platform, name, is_folder))
            return named;
    }
    return std::nullopt;
}

std::optional<std::string> sortable_time(std::string_view attempt) {
    static const std::regex year_first(R"((\d{4})-(\d\d)-(\d\d)(.*))");
    static const std::regex month_first(R"(([^\d ]+) (\d\d?),? (\d{4})(.*))");
    static const std::regex day_first(R"((\d\d?)\.? (?:de )?([^\d ]+) (?:de )?(\d{4})(.*))");
    static const std::regex clock(R"(\D+(\d\d?)\D{0,3}(\d\d)(?:\D(\d\d))?(?:\W*([ap])\W*m)?(?!\d).*)");
    const std::string text = lower_case(attempt);
    std::smatch date;
    std::string year;
    std::string day;
    std::optional<int> month;
    if (std::regex_match(text, date, year_first))
        std::tie(year, month, day) =
            std::tuple(date.str(1), static_cast<int>(parse_digits(date.str(2))), date.str(3));
    else if (std::regex_match(text, date, month_first))
        std::tie(year, month, day) = std::tuple(date.str(3), month_number(date.str(1)), date.str(2));
    else if (std::regex_match(text, date, day_first))
        std::tie(year, month, day) = std::tuple(date.str(3), month_number(date.str(2)), date.str(1));
    const std::string rest = month ? date.str(4) : "";
    std::smatch time;
    if (!month || !std::regex_match(rest, time, clock))
        return std::nullopt;
    std::uint64_t hour = parse_digits(time.str(1));
    if (time[4].matched)
        hour = hour % 12 + (time.str(4) == "p" ? 12 : 0);
    return fmt::format("{}-{:02}-{:0>2} {:02}:{}:{:0>2}", year, *month, day, hour, time.str(2), time.str(3));
}

std::optional<Student> parse_receipt(std::string_view text) {
    const std::string_view line = trimmed(text.substr(0, text.find_first_of("\r\n")));
    const std::size_t colon = line.find(": ");
    const std::size_t open = line.rfind(" (");
    if (colon == std::string_view::npos || open == std::string_view::npos || open < colon + 2 ||
        !line.ends_with(')'))
        return std::nullopt;
    return Student{std::string(line.substr(colon + 2, open - colon - 2)),
                   std::string(line.substr(open + 2, line.size() - open - 3))};
}

} // namespace glibview::grade
