#include "cpp/gl_recorder.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

/// The numbers of a call such as glColor3fv(), whose digit says how many of an array it takes.
std::vector<Number> attribute_numbers(const LibraryCall& call) {
    std::vector<Number> numbers = numbers_in(call.arguments);
    if (const std::size_t digit = call.name.find_first_of("1234"); digit != std::string_view::npos)
        numbers.resize(static_cast<std::size_t>(call.name[digit] - '0'));
    if (call.name.find("ub") != std::string_view::npos) {
        for (Number& number : numbers)
            number = calculate("/", number, Number::real(255));
    }
    return numbers;
}

/// The components that are left out are 0, 0, 0 and 1.
glm::vec4 start_vector(std::span<const Number> numbers) {
    glm::vec4 vector(0, 0, 0, 1);
    for (std::size_t i = 0; i < std::min<std::size_t>(numbers.size(), 4); ++i)
        vector[static_cast<int>(i)] = static_cast<float>(numbers[i].value);
    return vector;
}

bool are_known(std::span<const Number> numbers) {
    return std::ranges::all_of(numbers, &Number::is_known);
}

constexpr std::string_view changing_shape =
    "this shape changes with time; glibview draws it as it is at the start";

} // namespace

/// OpenGL ignores a glBegin() inside another.
void GlRecorder::begin(const LibraryCall& call) {
    if (begin_call_)
        return;
    begin_call_ = call;
    const std::string_view primitive = call[0].symbol();
    constexpr std::size_t longest = 30;
    open_shape_ =
        primitive.starts_with("GL_") ? VertexList{std::string(primitive.substr(0, longest))} : Shape();
}

void GlRecorder::end(const LibraryCall& /*call*/) {
    const auto* list = std::get_if<VertexList>(&open_shape_);
    if (begin_call_ && (list == nullptr || !list->vertices.empty()))
        draw(std::move(open_shape_), *begin_call_);
    begin_call_.reset();
    open_shape_ = {};
}

void GlRecorder::set_attribute(const LibraryCall& call) {
    std::vector<Number> numbers = attribute_numbers(call);
    auto* list = std::get_if<VertexList>(&open_shape_);
    if (call.name.starts_with("glColor")) {
        vertex_.color = are_known(numbers) ? start_vector(numbers) : glm::vec4(1);
        color_ = std::move(numbers);
        if (list != nullptr && !list->vertices.empty())
            list->has_colors = true;
    } else if (!are_known(numbers)) {
        open_shape_ = {};
    } else if (call.name.starts_with("glNormal")) {
        vertex_.normal = start_vector(numbers);
    } else {
        vertex_.tex_coord = start_vector(numbers);
    }
}

void GlRecorder::add_vertex(const LibraryCall& call) {
    auto* list = std::get_if<VertexList>(&open_shape_);
    if (list == nullptr)
        return;
    const std::vector<Number> numbers = attribute_numbers(call);
    if (!are_known(numbers)) {
        open_shape_ = {};
        return;
    }
    if (!std::ranges::all_of(numbers, &Number::is_constant))
        note_unread(program_, begin_call_->where, changing_shape);
    budget_.spend_on_cells(2);
    vertex_.position = start_vector(numbers);
    list->vertices.push_back(vertex_);
}

void GlRecorder::draw_library_shape(const LibraryCall& call) {
    if (call.name.starts_with("LoadObj")) {
        const auto* file = call[0].as<Text>();
        return draw(file != nullptr ? scene::FileName{file->characters, file->where} : Shape(), call);
    }
    std::vector<Number> numbers = numbers_in(call.arguments);
    if (call.name == "gluSphere" && !numbers.empty())
        numbers.erase(numbers.begin());
    if (call.name.starts_with("glDraw") || numbers.empty() || !are_known(numbers))
        return draw({}, call);
    if (!std::ranges::all_of(numbers, &Number::is_constant))
        note_unread(program_, call.where, changing_shape);
    LibraryShape shape{std::string(call.name)};
    std::ranges::transform(numbers, std::back_inserter(shape.arguments), &Number::value);
    draw(std::move(shape), call);
}

void GlRecorder::draw(Shape shape, const LibraryCall& call) {
    constexpr std::size_t most_draws = 5000;
    const auto* list = std::get_if<VertexList>(&shape);
    // Every sample program draws its axes without shaders, and they are not worth a note.
    if (!used_program_ && list != nullptr && list->primitive.starts_with("GL_LINE"))
        return;
    if (!used_program_) {
        // The course's loader is also called just for the display list that it returns.
        if (!call.name.starts_with("LoadObj") || list_depth_ > 0)
            note_unread(program_, call.where, "this shape is drawn without shaders, so it is left out");
    } else if (draws_into_texture_) {
        note_unread(program_, call.where, "this shape is drawn into a texture, so it is left out");
    } else if (program_.draws.size() == most_draws) {
        note_unread(program_, call.where,
                    "the program draws too many shapes, so the later ones are left out");
    } else {
        if (std::holds_alternative<std::monostate>(shape))
            note_unread(program_, call.where,
                        "glibview can't work out this shape, so it draws one of its own");
        const auto inputs = inputs_of(*used_program_);
        program_.draws.push_back({std::move(shape), inputs, matrix_for(*inputs), color_, state_, call.where});
        budget_.spend_on_cells(4 + program_.draws.back().matrix.size() * 2 + inputs->uniforms.size() / 8);
    }
}

} // namespace glibview::cpp
