#include "grade/students.hpp"

#include <algorithm>

namespace glibview::grade {
namespace {

std::string folder_of_plain(const FoundScene& scene) {
    if (scene.short_path.has_parent_path())
        return to_utf8(*scene.short_path.begin());
    return to_utf8(real_path(scene.is_scene ? scene.path.parent_path() : scene.path).filename());
}

} // namespace

Verdict StudentResult::verdict() const {
    return (*std::ranges::max_element(scenes, {}, &SceneResult::verdict))->verdict;
}

std::string StudentResult::names() const {
    const auto& submission = scenes.front()->scene.submission;
    return submission ? submission->names() : students.front().name;
}

std::vector<StudentResult> by_student(std::span<const SceneResult> results) {
    std::vector<StudentResult> students;
    std::map<std::pair<const Submission*, std::string>, std::size_t> indices;
    for (const SceneResult& result : results) {
        const Submission* submission = result.scene.submission.get();
        const std::string folder = submission != nullptr ? "" : folder_of_plain(result.scene);
        const auto [index, is_new] = indices.try_emplace({submission, folder}, students.size());
        if (is_new)
            students.push_back(submission != nullptr
                                   ? StudentResult{submission->students, submission->is_late}
                                   : StudentResult{{{folder}}});
        students[index->second].scenes.push_back(&result);
    }
    return students;
}

bool has_submissions(std::span<const SceneResult> results) {
    return std::ranges::any_of(results,
                               [](const SceneResult& result) { return result.scene.submission != nullptr; });
}

std::string students_summary(std::span<const StudentResult> students, bool strict) {
    VerdictCounts tally;
    for (const StudentResult& group : students) {
        for (std::size_t member = 0; member < group.students.size(); ++member)
            tally.add(group.verdict(), strict);
    }
    return to_string(tally, "student");
}

} // namespace glibview::grade
