#include "grade/download/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::grade {
namespace {

std::vector<Upload> each_in_its_folder(const StudentUploads& handed_in) {
    std::vector<Upload> all;
    for (const auto& [time, uploads] : handed_in.attempts) {
        for (Upload upload : uploads) {
            upload.file.name.insert(0, time.empty() ? "" : time + "/");
            all.push_back(std::move(upload));
        }
    }
    return all;
}

} // namespace

std::vector<std::vector<Upload>> attempts_that_count(const StudentUploads& handed_in, ClassRules rules,
                                                     archive::NestedZipReader& zip_reader,
                                                     Diagnostics& notes) {
    const auto& attempts = handed_in.attempts;
    if (attempts.size() <= 1)
        return {attempts.empty() ? std::vector<Upload>() : attempts.begin()->second};
    const Location whole{make_source(handed_in.path, "")};
    std::vector<std::string> times;
    for (const auto& [time, uploads] : attempts) {
        if (!sortable_time(time)) {
            notes.note("later-upload"_code, whole,
                       fmt::format("the time '{}' cannot be read, so all {} attempts are checked", time,
                                   attempts.size()));
            return {each_in_its_folder(handed_in)};
        }
        times.push_back(time);
    }
    std::ranges::stable_sort(times, {}, sortable_time);

    const auto has_work = [&](const std::string& time) {
        return std::ranges::any_of(attempts.at(time), [&](const Upload& upload) {
            return is_or_holds_work(upload.file, rules, zip_reader);
        });
    };
    const auto latest = std::find_if(times.rbegin(), times.rend(), has_work);
    const auto first = latest == times.rend() ? times.end() - 1 : latest.base() - 1;
    notes.note("later-upload"_code, whole,
               first + 1 == times.end()
                   ? fmt::format("of {} attempts, the latest counts: {}", times.size(), *first)
                   : fmt::format("of {} attempts, the latest with a scene counts: {}; the files handed in "
                                 "after it are added to it",
                                 times.size(), *first));
    std::vector<std::vector<Upload>> counted;
    std::transform(first, times.end(), std::back_inserter(counted),
                   [&](const std::string& time) { return attempts.at(time); });
    return counted;
}

} // namespace glibview::grade
