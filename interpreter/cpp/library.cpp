#include "base/text.hpp"
#include "cpp/evaluator.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

Number gl_name(int number) {
    return {.value = static_cast<double>(number), .is_known = true, .is_integer = true, .is_gl_name = true};
}

bool names_texture_file(const Value& value) {
    static const std::set<std::string> extensions{".bmp", ".png", ".jpg", ".jpeg", ".tga", ".tex"};
    const auto* text = value.as<Text>();
    const std::size_t dot = text != nullptr ? text->characters.rfind('.') : std::string::npos;
    return dot != std::string::npos && extensions.contains(lower_case(text->characters.substr(dot)));
}

/// Does what sprintf() does with %d and %s, which is enough for the names of files and of uniforms.
Value formatted(std::span<const Value> arguments) {
    const auto* format = arguments.empty() ? nullptr : arguments[0].as<Text>();
    if (format == nullptr)
        return {};
    Text result{.where = format->where};
    std::size_t next = 1;
    for (std::string_view rest = format->characters;
         !rest.empty() && result.characters.size() < longest_text;) {
        const std::size_t percent = std::min(rest.find('%'), rest.size());
        result.characters += rest.substr(0, percent);
        rest.remove_prefix(percent);
        if (rest.empty())
            return result;
        const Value argument = next < arguments.size() ? arguments[next++] : Value();
        if (rest.starts_with("%d") && argument.integer())
            result.characters += std::to_string(*argument.integer());
        else if (rest.starts_with("%s") && argument.as<Text>() != nullptr)
            result.characters += argument.as<Text>()->characters;
        else
            return {};
        rest.remove_prefix(2);
    }
    return result.characters.size() < longest_text ? result : Value();
}

/// The name of the variable or the member that holds an object.
std::string object_name(const Tree& tree, const Expression* expression) {
    while (expression->kind != Expression::Kind::member && !expression->operands.empty())
        expression = &tree.expressions[expression->operands[0]];
    constexpr std::size_t longest = 100;
    return std::string(tree.text(expression->token).substr(0, longest));
}

} // namespace

/// A pointer is replaced by the values that it leads to, since they may change before a display list is
/// drawn.
void Evaluator::record(LibraryCall call, int object) {
    for (Value& argument : call.arguments) {
        if (argument.as<Place>() != nullptr)
            argument = Aggregate{pointees(argument)};
    }
    call.guard = guard_;
    call.object = object;
    gl_.record(std::move(call));
}

/// Replaces each pointer to a buffer that sprintf() has filled by the buffer's text.
void Evaluator::read_buffers(std::span<Value> arguments) {
    for (Value& argument : arguments) {
        const Value* first = argument.as<Place>() != nullptr ? find(*argument.as<Place>()) : nullptr;
        if (first != nullptr && first->as<Text>() != nullptr)
            argument = *first;
    }
}

Value Evaluator::call_library(LibraryCall call) {
    if (auto text = call_for_text(call))
        return std::move(*text);
    read_buffers(call.arguments);
    if (call.name.starts_with("LoadObj") && GlRecorder::knows(call.name)) {
        // Some versions of the course's loader draw the model, and others return a display list.
        const int list = ++last_name_;
        gl_.add_to_list(list, {call.name, call.arguments, call.where, guard_});
        record(std::move(call));
        return gl_name(list);
    }
    if (GlRecorder::knows(call.name)) {
        record(std::move(call));
        return {};
    }
    std::optional<Value> result = apply_math(call.name, call.arguments, call.where);
    if (!result)
        result = call_glut(call);
    if (!result)
        result = call_for_names(call);
    return result ? std::move(*result) : call_unknown(call);
}

std::optional<Value> Evaluator::call_glut(const LibraryCall& call) {
    const std::string_view asked = call.name == "glutGet" ? call[0].symbol() : "";
    if (asked == "GLUT_ELAPSED_TIME" || call.name == "glfwGetTime") {
        Number time = clock_number({.scale = !has_clock_started_ ? 0. : asked.empty() ? 1. : 1000.});
        time.is_integer = !asked.empty();
        return time;
    }
    if (program_.window_size && (asked == "GLUT_WINDOW_WIDTH" || asked == "GLUT_WINDOW_HEIGHT"))
        return Number::integer(asked == "GLUT_WINDOW_WIDTH" ? program_.window_size->x
                                                            : program_.window_size->y);
    if (call.name == "glutInitWindowSize" && call[0].integer() && call[1].integer())
        program_.window_size = {*call[0].integer(), *call[1].integer()};
    else if (call.name.starts_with("glut") && call.name.ends_with("Func") && is_live())
        callbacks_[call.name] = call[call.name == "glutTimerFunc" ? 1 : 0];
    else
        return std::nullopt;
    return Value();
}

/// The functions that make the names of OpenGL's objects.
std::optional<Value> Evaluator::call_for_names(const LibraryCall& call) {
    constexpr int most_names = 100;
    if (call.name == "glGetUniformLocation") // A uniform's name serves as its location.
        return call[1];
    if (call.name != "glGenLists" && call.name != "glGenTextures" && call.name != "glGenFramebuffers")
        return std::nullopt;
    const int first = last_name_ + 1;
    const int count = std::clamp(call[0].integer().value_or(1), 1, most_names);
    last_name_ += count;
    budget_.spend(count);
    for (int i = 0; i < count; ++i) {
        if (const Value pointer = apply_binary(tok::plus, call[1], Number::integer(i));
            pointer.as<Place>() != nullptr)
            store(*pointer.as<Place>(), gl_name(first + i));
    }
    return gl_name(first);
}

std::optional<Value> Evaluator::call_for_text(const LibraryCall& call) {
    const std::span<const Value> arguments = call.arguments;
    if (call.name == "to_string" && call[0].number().is_integer && call[0].integer())
        return Text{std::to_string(*call[0].integer()), call.where};
    const auto* buffer = call[0].as<Place>();
    const bool is_copy = call.name.starts_with("strcpy");
    if (arguments.size() < 2 || (!is_copy && !call.name.starts_with("sprintf") && call.name != "snprintf"))
        return std::nullopt;
    const Value text =
        is_copy ? arguments.back() : formatted(arguments.subspan(call[1].as<Text>() != nullptr ? 1 : 2));
    // The text stays in the buffer's first element, so that the buffer still gives a pointer.
    if (Value* first = buffer != nullptr ? find(*buffer) : nullptr)
        *first = text;
    return Value();
}

/// An unknown function may write wherever its pointers lead. One that is given a picture's name reads it.
Value Evaluator::call_unknown(const LibraryCall& call) {
    const bool only_reads =
        call.name.ends_with("printf") || (call.name.starts_with("gl") && !call.name.starts_with("glGe"));
    const bool loads_texture = call.name == "BmpToTexture" || call.name.starts_with("ReadTexture");
    Value result;
    for (const Value& argument : call.arguments) {
        if (const auto* place = argument.as<Place>(); place != nullptr && !only_reads)
            store(place->depth > 0 ? place->parent().element(std::nullopt) : *place, {});
        else if (argument.as<Text>() != nullptr && !only_reads &&
                 (loads_texture || names_texture_file(argument)))
            result = Texels{*argument.as<Text>()};
    }
    return result;
}

Value Evaluator::call_keytimes(int object, std::string name, const LibraryCall& call) {
    constexpr std::size_t most_keys = 1000;
    auto& keys = keys_.try_emplace(object, std::in_place).first->second;
    if (call.name == "AddTimeValue") {
        const Number time = call[0].number();
        const Number value = call[1].number();
        if (keys && time.is_constant() && value.is_constant() && keys->size() < most_keys)
            (*keys)[time.value] = value.value;
        else
            keys.reset();
        return {};
    }
    if (!keys || (keys->empty() && call.name != "GetValue"))
        return {};
    if (call.name != "GetValue")
        return Number::real(call.name == "GetFirstTime" ? keys->begin()->first : keys->rbegin()->first);
    KeyedCurve curve{.name = std::move(name), .where = call.where};
    for (const auto& [seconds, value] : *keys)
        curve.keys.push_back({seconds, {value}});
    budget_.spend_on_cells(keys->size());
    return keyed_number(std::move(curve), call[0].number());
}

/// An object's class is told by the names of the methods that are called on it.
Value Evaluator::call_method(const Expression& member, LibraryCall call) {
    read_buffers(call.arguments);
    Place place = place_of(member.operands[0]);
    Value* value = place.is_vague ? nullptr : find(place);
    if (value != nullptr && value->as<Place>() != nullptr) {
        place = *value->as<Place>();
        value = place.is_vague ? nullptr : find(place);
    }
    if (value == nullptr)
        return {};
    if (value->as<Text>() != nullptr)
        return call.name == "c_str" || call.name == "data" ? *value : Value();
    if (auto* list = value->as<Aggregate>(); list != nullptr && list->type.kind == Type::Kind::list) {
        budget_.spend_on_cells(1);
        if (call.name == "size")
            return Number::integer(static_cast<double>(list->elements.size()));
        if (call.name == "push_back" && guard_.is_constant())
            list->elements.push_back(call[0]);
        else if (call.name == "clear")
            list->elements.clear();
        else if (call.name != "reserve")
            *value = {};
        return {};
    }
    if (value->as<std::monostate>() != nullptr)
        *value = Object{++last_name_};
    if (value->as<Object>() == nullptr)
        return call_unknown(call);

    const int object = value->as<Object>()->number;
    const std::string name = object_name(tree_, &tree_.expressions[member.operands[0]]);
    if (call.name == "AddTimeValue" || call.name == "GetValue" || call.name.ends_with("stTime"))
        return call_keytimes(object, name, call);
    if (call.name == "Init") {
        keys_.erase(object);
        gl_.clear_list(object);
    } else if (call.name == "Create") {
        gl_.create_program(object, name, call.arguments, call.where);
    } else if (call.name.starts_with("Draw")) { // A VertexBufferObject is kept as a display list.
        record({"glCallList", {gl_name(object)}, call.where});
    } else if (GlRecorder::knows(call.name)) {
        record(std::move(call), object);
    } else if (call.name != "IsValid") {
        return call_unknown(call);
    }
    return Number::integer(1);
}

} // namespace glibview::cpp
