#include "base/memory_files.hpp"
#include "rubric/condition.hpp"

#include <cstdlib>

namespace {

using namespace glibview;

void require(bool holds) {
    if (!holds)
        std::abort();
}

void check_criterion(const rubric::Rubric& whole, const rubric::Criterion& criterion) {
    for (const std::size_t picture : whole.pictures_with_alternatives(criterion))
        require(picture < whole.pictures.size());
    for (const rubric::Condition& condition : criterion.requirements)
        rubric::evaluate_condition(condition, std::vector<float>(condition.calls.size(), 1));
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    MemoryFiles files;
    files.write("rubric.toml", {reinterpret_cast<const char*>(data), size});
    files.write("stage.glib", "Sphere 1 4 4\n");
    Diagnostics diagnostics;
    const auto read = rubric::read_rubric(files, "rubric.toml", {}, diagnostics);
    require((read == nullptr) == diagnostics.has_errors());
    for (const Diagnostic& diagnostic : diagnostics.all())
        require(diagnostic.where.file && !to_string(diagnostic).empty());
    for (const rubric::Criterion& criterion :
         read ? std::span(read->criteria) : std::span<const rubric::Criterion>())
        check_criterion(*read, criterion);
    return 0;
}
