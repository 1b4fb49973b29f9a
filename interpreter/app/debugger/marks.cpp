#include "app/debugger/marks.hpp"

#include "app/handlers.hpp"
#include "base/source.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

std::optional<std::size_t> marks_index(const Document& document, const Diagnostic& problem) {
    const std::vector<debug::MarkedPixels>& marks = document.checks.result().marks;
    const auto found = std::ranges::find_if(marks, [&](const debug::MarkedPixels& one) {
        return problem.where.file && one.where.file->path() == problem.where.file->path() &&
               one.where.offset == problem.where.offset && one.mask.count() > 0;
    });
    return found == marks.end() ? std::nullopt : std::optional<std::size_t>(found - marks.begin());
}

/// The pixels of the finding that the user has marked, or null if they are not on show.
const debug::MarkedPixels* shown_marks(const Document& document) {
    const InspectorState& inspection = document.inspection;
    if (!inspection.is_open || !inspection.marked || inspected_surface(document) ||
        !document.checks.has_marks_for(document.frame()))
        return nullptr;
    for (const Diagnostic& finding : document.checks.result().diagnostics.all()) {
        if (const auto index = marks_index(document, finding);
            index && key_of(finding) == inspection.marked->key)
            return &document.checks.result().marks[*index];
    }
    return nullptr;
}

/// Stripes show on a picture of any colour, and leave it in sight.
std::shared_ptr<const image::Image> marks_image(const debug::PixelMask& mask, glm::ivec2 size,
                                                float density) {
    constexpr std::array<std::uint8_t, 4> light{255, 60, 220, 220};
    constexpr std::array<std::uint8_t, 4> dark{70, 0, 60, 110};
    const int stripe_pixels = std::max(static_cast<int>(3 * density), 1);
    image::Image marks{.size = {size, 1}};
    marks.data.resize(4 * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    auto texel = marks.data.begin();
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x, texel += 4) {
            if (mask.covers({x, y}, size))
                std::ranges::copy((x + y) / stripe_pixels % 2 == 0 ? light : dark, texel);
        }
    }
    return std::make_shared<image::Image>(std::move(marks));
}

/// The marked cell with the most marked neighbours, and of those, the one nearest the marks' middle. The
/// problem is surest to occur there.
glm::ivec2 innermost_cell(const debug::PixelMask& mask) {
    std::vector<glm::ivec2> cells;
    glm::dvec2 sum(0);
    for (std::size_t index = 0; index < mask.is_set.size(); ++index) {
        if (mask.is_set[index] != 0)
            sum += cells.emplace_back(mask.pixel_at(index));
    }
    const glm::dvec2 middle = sum / static_cast<double>(cells.size());
    return std::ranges::min(cells, {}, [&](glm::ivec2 cell) {
        int neighbours = 0;
        for (const glm::ivec2 way : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}})
            neighbours +=
                mask.covers(glm::clamp(cell + way, glm::ivec2(0), mask.size - 1), mask.size) ? 1 : 0;
        return std::pair(-neighbours, glm::distance(glm::dvec2(cell), middle));
    });
}

/// A mask is coarser than the picture, and the check has seen only the middle of each of its cells.
void step_to_cell(Document& document, const debug::MarkedPixels& marks, glm::ivec2 cell) {
    document.inspection.is_open = true;
    pin_pixel(document, (2 * cell + 1) * shown_size(document) / (2 * marks.mask.size));
    start_debugging(document, {.stage = marks.stage,
                               .file = marks.where.file->path(),
                               .line = marks.where.line(),
                               .seeks_fault = true});
}

/// Returns the pixels that are now marked, or null if there are none with that index.
const debug::MarkedPixels* mark(Workspace& workspace, Document& document, std::optional<std::size_t> index) {
    InspectorState& inspection = document.inspection;
    inspection.marked.reset();
    const debug::MarkedPixels* marks = nullptr;
    for (const Diagnostic& finding : document.checks.result().diagnostics.all()) {
        if (index && marks_index(document, finding) == index) {
            inspection.marked = {key_of(finding)};
            inspection.is_open = true;
            inspect_unit(inspection, std::nullopt);
            marks = &document.checks.result().marks[*index];
        }
    }
    rebuild_problem_list(workspace);
    return marks;
}

} // namespace

FindingKey key_of(const Diagnostic& finding) {
    const Location& where = finding.where;
    if (where.line() == 0)
        return {finding.code.name};
    return {finding.code.name, where.file->path(), std::string(where.file->line_text(where.line())),
            where.column()};
}

std::optional<ProblemPixels> problem_pixels(const Document& document, const Diagnostic& problem) {
    const std::optional<std::size_t> index = marks_index(document, problem);
    if (!index)
        return std::nullopt;
    const std::optional<MarkedFinding>& marked = document.inspection.marked;
    const bool is_marked = marked && marked->key == key_of(problem);
    return ProblemPixels{is_marked, command::MarkProblem{is_marked ? std::nullopt : index},
                         command::StepToProblem{*index}};
}

std::optional<MarksModel> marks_model(Document& document) {
    const debug::MarkedPixels* marks = shown_marks(document);
    std::optional<MarkedFinding>& marked = document.inspection.marked;
    if (marks == nullptr || !marked)
        return std::nullopt;
    if (!marked->image)
        marked->image = marks_image(marks->mask, document.viewport.size, document.viewport.density);
    return MarksModel{marked->image, fmt::format("{} at {}. Click a striped pixel to step to it.",
                                                 marked->key.code, file_and_line(marks->where))};
}

bool step_to_marked_pixel(Document& document, glm::ivec2 pixel) {
    const debug::MarkedPixels* marks = shown_marks(document);
    const glm::ivec2 size = shown_size(document);
    if (marks == nullptr || !marks->mask.covers(pixel, size))
        return false;
    step_to_cell(document, *marks, (2 * pixel + 1) * marks->mask.size / (2 * size));
    return true;
}

void handle(Workspace& workspace, Document& document, const command::MarkProblem& request) {
    mark(workspace, document, request.index);
}

void handle(Workspace& workspace, Document& document, const command::StepToProblem& step) {
    if (const debug::MarkedPixels* marks = mark(workspace, document, step.index))
        step_to_cell(document, *marks, innermost_cell(marks->mask));
}

} // namespace glibview::app
