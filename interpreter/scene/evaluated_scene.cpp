#include "scene/evaluated_scene.hpp"

#include "scene/camera.hpp"
#include "scene/expression_nodes.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace glibview::scene {
namespace {

/// The value that overrides a Variable's written one. Empty if nothing overrides it.
Value overriding_value(const Scene& scene, const Parameter& variable, double seconds, const Values& values) {
    if (variable.frozen_value)
        return *variable.frozen_value;
    if (const auto set = values.find(variable_key(variable.name)); set != values.end())
        return set->second;
    return variable.keys.empty() ? Value() : scene.value_at(variable, seconds);
}

/// The smallest line width or point size. OpenGL refuses 0, and draws at least one pixel anyway.
constexpr float min_size_pixels = 1e-3F;

} // namespace

EvaluatedScene::EvaluatedScene(const Scene& scene, double seconds, const Values& values)
    : scene_(&scene), seconds_(seconds) {
    evaluate_nodes(values);
    evaluate_transforms();
    cameras_.reserve(scene.cameras.size() + 1);
    for (const NamedCamera& named : scene.cameras)
        cameras_.push_back(evaluate_camera(named.camera));
    cameras_.push_back(evaluate_camera(scene.camera));
}

void EvaluatedScene::evaluate_nodes(const Values& values) {
    const Scene& scene = *scene_;
    if (scene.expressions.nodes.empty())
        return;
    std::vector<Value> overrides;
    overrides.reserve(scene.variables().size());
    for (const Parameter& variable : scene.variables())
        overrides.push_back(overriding_value(scene, variable, seconds_, values));

    const auto value_of = [&](ExprNodeIndex term) { return numbers_[term]; };
    numbers_.resize(scene.expressions.nodes.size());
    for (ExprNodeIndex index = 0; index < numbers_.size(); ++index) {
        const ExprNode& term = scene.expressions.nodes[index];
        const auto [source, variable, component] = term.operands;
        float& number = numbers_[index];
        switch (term.kind) {
        case ExprNode::Kind::constant: number = term.value; break;
        case ExprNode::Kind::timer:
            number = static_cast<float>(scene.timer_seconds(seconds_) / scene.timer_period_seconds);
            break;
        case ExprNode::Kind::seconds: number = static_cast<float>(seconds_); break;
        case ExprNode::Kind::operation: number = apply_operation(term, value_of); break;
        case ExprNode::Kind::variable:
            number = component < overrides[variable].size()
                         ? static_cast<float>(overrides[variable][component])
                         : numbers_[source];
            break;
        case ExprNode::Kind::output:
            number = std::isfinite(numbers_[source]) ? numbers_[source] : 0;
            if (!std::isfinite(numbers_[source]) && status_)
                fail(explain_non_finite(scene, source, value_of));
            break;
        }
    }
}

void EvaluatedScene::evaluate_transforms() {
    matrices_.reserve(scene_->expressions.transforms.size());
    for (const TransformNode& link : scene_->expressions.transforms) {
        const glm::mat4 before = link.parent ? matrices_[*link.parent] : link.start;
        const glm::mat4 after = transformed(before, link.kind, numbers().subspan(link.first_argument));
        if (!is_finite(after))
            fail("bad-transform"_code, link.first_argument,
                 "this makes the transformation too large for a float");
        matrices_.push_back(is_finite(after) ? after : before);
    }
}

Camera EvaluatedScene::evaluate_camera(Camera camera) {
    const DynamicCameraState& dynamic = camera.dynamic;
    if (const FirstOutput first = dynamic.field_of_view) {
        constexpr float margin = 0.01F; // A slider may well end at exactly 0 or 180.
        if (numbers_[*first] < 0 || numbers_[*first] > 180)
            fail("bad-camera"_code, *first,
                 fmt::format("the field of view must be between 0 and 180 degrees, and is {:g}",
                             numbers_[*first]));
        camera.field_of_view_degrees = std::clamp(numbers_[*first], margin, 180 - margin);
    }
    if (const FirstOutput first = dynamic.ortho)
        camera.ortho = glm::vec4(vector_at(*first), numbers_[*first + 3]);
    if (const FirstOutput first = dynamic.look_at) {
        LookAt look{vector_at(*first), vector_at(*first + 3), vector_at(*first + 6)};
        if (look.eye == look.target) {
            fail("bad-camera"_code, *first,
                 "LookAt's eye is at its target, so the camera has no direction to look in");
            look = {{0, 0, 0}, {0, 0, -1}, {0, 1, 0}};
        }
        look.up = usable_up(look);
        camera.look_at = look;
    }
    if (const FirstOutput first = dynamic.clipping) {
        const glm::vec2 planes(numbers_[*first], numbers_[*first + 1]);
        const auto fault = clipping_error(planes, camera.perspective);
        if (fault)
            fail("bad-camera"_code, *first, *fault);
        camera.clipping = fault ? std::nullopt : std::optional(planes);
    }
    return camera;
}

glm::vec3 EvaluatedScene::vector_at(ExprNodeIndex first) const {
    return {numbers_[first], numbers_[first + 1], numbers_[first + 2]};
}

void EvaluatedScene::fail(Code code, ExprNodeIndex term, std::string_view message) {
    fail({.message = std::string(message),
          .where = place_of(*scene_, scene_->expressions.nodes[term]),
          .code = std::move(code)});
}

void EvaluatedScene::fail(Failure failure) {
    if (!status_)
        return;
    if (scene_->follows_clock())
        failure.message += fmt::format(" (at {:.4g} seconds)", seconds_);
    status_ = std::move(failure);
}

glm::mat4 EvaluatedScene::model(const Draw& draw) const {
    return draw.dynamic.model ? matrices_[*draw.dynamic.model] : draw.model;
}

glm::mat4 EvaluatedScene::texture_matrix(const Draw& draw) const {
    return draw.dynamic.texture_matrix ? matrices_[*draw.dynamic.texture_matrix] : draw.texture_matrix;
}

std::optional<glm::vec4> EvaluatedScene::color(const Draw& draw) const {
    return draw.dynamic.color ? color(draw.dynamic.color, {}) : draw.state.color;
}

float EvaluatedScene::line_width(const Draw& draw) const {
    const FirstOutput result = draw.dynamic.line_width;
    return result ? std::max(numbers_[*result], min_size_pixels) : draw.state.line_width;
}

float EvaluatedScene::point_size(const Draw& draw) const {
    const FirstOutput result = draw.dynamic.point_size;
    return result ? std::max(numbers_[*result], min_size_pixels) : draw.state.point_size;
}

const Camera& EvaluatedScene::camera(std::optional<std::size_t> named) const {
    return named ? cameras_[*named] : cameras_.back();
}

glm::vec4 EvaluatedScene::background() const {
    return color(scene_->expressions.background, scene_->background);
}

glm::vec4 EvaluatedScene::color(FirstOutput results, glm::vec4 written) const {
    return results ? glm::vec4(vector_at(*results), numbers_[*results + 3]) : written;
}

Value EvaluatedScene::value(const Parameter& parameter, ExprNodeIndex uniform_offset) const {
    if (!parameter.is_computed())
        return scene_->value_at(parameter, seconds_);
    const auto results =
        numbers().subspan(parameter.first_output.value_or(0) + uniform_offset, parameter.value.size());
    return {results.begin(), results.end()};
}

Value value_in_frame(const Scene& scene, const Parameter& parameter, double seconds, const Values& values) {
    return parameter.is_computed() ? EvaluatedScene(scene, seconds, values).value(parameter)
                                   : scene.value_at(parameter, seconds);
}

glm::mat4 transformed(const glm::mat4& matrix, TransformKind kind, std::span<const float> numbers) {
    const auto vector = [&](std::size_t first) {
        return glm::vec3(numbers[first], numbers[first + 1], numbers[first + 2]);
    };
    switch (kind) {
    case TransformKind::translate: return glm::translate(matrix, vector(0));
    case TransformKind::rotate:
        return glm::length(vector(1)) > 0 ? glm::rotate(matrix, glm::radians(numbers[0]), vector(1)) : matrix;
    case TransformKind::scale: return glm::scale(matrix, vector(0));
    case TransformKind::uniform_scale: break;
    }
    return glm::scale(matrix, glm::vec3(numbers[0]));
}

bool is_finite(const glm::mat4& matrix) {
    const glm::vec4 row_sums = matrix * glm::vec4(1);
    return !glm::any(glm::isinf(row_sums)) && !glm::any(glm::isnan(row_sums));
}

} // namespace glibview::scene
