#include "cpp/gl_recorder.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

bool has_transform(const Matrix& matrix, std::initializer_list<Transform::Kind> kinds) {
    return std::ranges::any_of(
        matrix, [&](const auto& factor) { return std::ranges::count(kinds, factor->kind) > 0; });
}

bool are_all(std::span<const Number> numbers, double value) {
    return std::ranges::all_of(
        numbers, [&](const Number& number) { return number.is_constant() && number.value == value; });
}

} // namespace

Matrix make_transform(Transform::Kind kind, std::vector<Number> arguments, const Location& where) {
    using enum Transform::Kind;
    if (kind == ortho && arguments.size() == 4)
        arguments.insert(arguments.end(), {Number::real(-1), Number::real(1)});
    constexpr std::array<std::size_t, 6> counts{3, 4, 3, 9, 4, 6};
    arguments.resize(counts[static_cast<std::size_t>(kind)]);
    if ((kind == translate && are_all(arguments, 0)) || (kind == scale && are_all(arguments, 1)) ||
        (kind == rotate && are_all(std::span(arguments).first(1), 0)))
        return {};
    return {std::make_shared<Transform>(Transform{kind, std::move(arguments), where})};
}

void GlRecorder::multiply(const Matrix& factor, const Location& where) {
    Matrix& top = stacks_[matrix_mode_].back();
    budget_.spend(top.size());
    // A loop may step along a row without ever restoring the matrix.
    const auto is_translation = [](const Matrix& matrix) {
        return !matrix.empty() && matrix.back()->kind == Transform::Kind::translate;
    };
    if (factor.size() == 1 && is_translation(factor) && is_translation(top)) {
        Transform sum = *factor.back();
        for (std::size_t i = 0; i < sum.arguments.size(); ++i)
            sum.arguments[i] = calculate("+", top.back()->arguments[i], sum.arguments[i]);
        if (std::ranges::all_of(sum.arguments, &Number::is_constant)) {
            top.back() = std::make_shared<Transform>(std::move(sum));
            return;
        }
    }
    if (Value product = apply_binary(tok::star, top, factor); product.as<Matrix>() != nullptr)
        top = std::move(*product.as<Matrix>());
    else
        note_unread(program_, where, "there are too many transforms in a row, so this one is left out");
}

void GlRecorder::transform(const LibraryCall& call) {
    using enum Transform::Kind;
    std::vector<Number> numbers = numbers_in(call.arguments);
    const Transform::Kind kind = call.name.starts_with("glTranslate")                ? translate
                                 : call.name.starts_with("glRotate")                 ? rotate
                                 : call.name.starts_with("glScale")                  ? scale
                                 : call.name == "gluLookAt"                          ? look_at
                                 : call.name.find("Ortho") != std::string_view::npos ? ortho
                                                                                     : perspective;
    if (call.name == "glFrustum" && numbers.size() == 6) {
        const Number half_angle = calculate("degrees", calculate("atan", numbers[3], numbers[4]));
        numbers = {calculate("+", half_angle, half_angle), Number::real(1), numbers[4], numbers[5]};
    }
    budget_.spend_on_cells(2);
    multiply(make_transform(kind, std::move(numbers), call.where), call.where);
}

void GlRecorder::change_matrix(const LibraryCall& call) {
    constexpr std::size_t deepest_stack = 100;
    std::vector<Matrix>& stack = stacks_[matrix_mode_];
    budget_.spend(stack.back().size());
    if (call.name == "glMatrixMode") {
        matrix_mode_ = call[0].symbol() == "GL_PROJECTION" ? 0 : call[0].symbol() == "GL_MODELVIEW" ? 1 : 2;
    } else if (call.name == "glPushMatrix" && stack.size() < deepest_stack) {
        stack.push_back(stack.back());
    } else if (call.name == "glPopMatrix" && stack.size() > 1) {
        stack.pop_back();
    } else if (call.name.starts_with("glLoad")) {
        stack.back().clear();
    }
    if (const auto* factor = call[0].as<Matrix>())
        multiply(*factor, call.where);
    else if (call.name.ends_with("Matrixf"))
        note_unread(program_, call.where, "glibview can't work out this matrix, so it is left out");
}

/// A program that uses glm gives its matrices as uniforms, in any products of projection, view and model.
Matrix GlRecorder::matrix_for(const ShaderInputs& inputs) const {
    using enum Transform::Kind;
    Matrix projection = stacks_[0].back();
    Matrix model_view = stacks_[1].back();
    const Matrix* model = nullptr;
    bool has_own_view = false;
    for (const UniformValue& uniform : inputs.uniforms) {
        if (!uniform.matrix)
            continue;
        Matrix rest = *uniform.matrix;
        const bool projects = !rest.empty() && has_transform({rest.front()}, {perspective, ortho});
        if (projects) {
            projection = {rest.front()};
            rest.erase(rest.begin());
        }
        if (!projects && !has_transform(rest, {look_at})) {
            model = model == nullptr || rest.size() > model->size() ? &*uniform.matrix : model;
        } else if (!rest.empty() && (!has_own_view || rest.size() > model_view.size())) {
            model_view = std::move(rest);
            has_own_view = true;
        }
    }
    if (model != nullptr &&
        std::search(model_view.begin(), model_view.end(), model->begin(), model->end()) == model_view.end())
        model_view.insert(model_view.end(), model->begin(), model->end());
    projection.insert(projection.end(), model_view.begin(), model_view.end());
    return projection;
}

} // namespace glibview::cpp
