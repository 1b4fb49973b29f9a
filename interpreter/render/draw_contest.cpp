#include "render/draw_contest.hpp"

#include <algorithm>
#include <array>

namespace glibview {

namespace {

/// Picking by readback, for drivers that can't wait for an occlusion query. Blending makes any fragment turn
/// a white pixel black, whatever its colour.
bool reaches_pixel(const std::function<void()>& issue_draw) {
    const bool blends = glIsEnabled(GL_BLEND) != GL_FALSE;
    glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{1, 1, 1, 1}.data());
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    issue_draw();
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(GL_BLEND, blends);

    std::array<GLint, 4> scissor{};
    glGetIntegerv(GL_SCISSOR_BOX, scissor.data());
    std::array<GLubyte, 4> color{};
    glReadPixels(scissor[0], scissor[1], 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color.data());
    return color[0] == 0;
}

} // namespace

void DrawContest::enter(std::size_t draw, const std::function<void()>& issue_draw) {
    if (!has_queries_) {
        last_seen_ = reaches_pixel(issue_draw) ? draw : last_seen_;
        return;
    }
    glBeginQuery(GL_ANY_SAMPLES_PASSED, entrants_.emplace_back(draw, GlQuery::create()).second);
    issue_draw();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
}

std::optional<std::size_t> DrawContest::last_to_pass() const {
    const auto last = std::find_if(entrants_.rbegin(), entrants_.rend(), [](const auto& draw_and_query) {
        GLuint passed = GL_FALSE;
        glGetQueryObjectuiv(draw_and_query.second, GL_QUERY_RESULT, &passed);
        return passed != GL_FALSE;
    });
    return last == entrants_.rend() ? last_seen_ : std::optional(last->first);
}

} // namespace glibview
