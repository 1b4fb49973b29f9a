#include "glsl/lower/emulation/records.hpp"

#include "glsl/lower/names.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl::emulation {
namespace {

bool has_one_for_each_vertex(scene::Stage stage, Storage storage) {
    return storage == Storage::output ? stage == scene::Stage::tess_control
                                      : stage != scene::Stage::vertex && stage != scene::Stage::fragment;
}

void add_built_ins(const Shader& shader, Storage storage, std::vector<InterfaceVariable>& varyings) {
    const bool is_input = storage == Storage::input;
    if (shader.stage == (is_input ? scene::Stage::tess_evaluation : scene::Stage::tess_control)) {
        for (const std::string_view name : {"gl_TessLevelOuter", "gl_TessLevelInner"})
            varyings.push_back(
                {std::string(name), find_built_in(name, shader.stage)->type, emulated_name(name)});
    }
    for (const std::string_view name : {"gl_Position", "gl_PointSize"}) {
        InterfaceVariable varying{std::string(name), find_built_in(name, scene::Stage::vertex)->type,
                                  emulated_name(name)};
        if (has_one_for_each_vertex(shader.stage, storage))
            varying = {varying.key, varying.type, emulated_name(is_input ? "gl_in" : "gl_out"),
                       "." + varying.variable, true};
        else if (is_input)
            varying.variable = name; // The passthrough shader has this built-in itself.
        if (name == "gl_Position" || is_input || std::ranges::count(shader.tokens, name, &Token::text) > 0)
            varyings.push_back(std::move(varying));
    }
}

void add_members(const Shader& shader, const Declaration& block, std::vector<InterfaceVariable>& varyings) {
    const Variable* instance = block.variables.empty() ? nullptr : &shader.variables[block.variables[0]];
    for (const Index index : members_of(shader, block)) {
        const Variable& member = shader.variables[index];
        varyings.push_back({fmt::format("{}.{}", shader.text(block.type_name), member.name), member.type,
                            std::string(instance ? instance->name : member.name),
                            instance ? fmt::format(".{}", member.name) : "",
                            instance && instance->type.array_size != 0});
    }
}

} // namespace

std::vector<Scalar> InterfaceVariable::scalars(std::string_view vertex) const {
    return scalars_of(variable + (is_per_vertex ? fmt::format("[{}]", vertex) : "") + member, type);
}

std::string emulated_name(std::string_view built_in) {
    return mangled_name('g', built_in);
}

std::string word_name(std::size_t word) {
    return fmt::format("{}{}.{}", record_prefix, word / 4, "xyzw"[word % 4]);
}

std::vector<InterfaceVariable> interface_variables_of(const Shader& shader, Storage storage) {
    std::vector<InterfaceVariable> varyings;
    add_built_ins(shader, storage, varyings);
    for (const Variable& variable : shader.variables) {
        if (!is_user_variable(variable, storage) || !variable.linked_variable)
            continue;
        const Type type = type_at_vertex(shader, variable);
        varyings.push_back(
            {std::string(storage == Storage::output ? variable.name : variable.linked_variable->name), type,
             std::string(variable.name), "", type != variable.type});
    }
    for (const Declaration& declaration : shader.declarations) {
        if (is_varying_block(shader, declaration) && declaration.storage == storage)
            add_members(shader, declaration, varyings);
    }
    return varyings;
}

RecordLayout::RecordLayout(const Shader& producer, std::size_t least_words) {
    const std::vector<InterfaceVariable> taken = interface_variables_of(*producer.consumer, Storage::input);
    for (InterfaceVariable& varying : interface_variables_of(producer, Storage::output)) {
        if (std::ranges::count(taken, varying.key, &InterfaceVariable::key) == 0)
            continue;
        const std::size_t first = std::exchange(words_, words_ + varying.scalars("").size());
        fields_.push_back({std::move(varying), first});
    }
    words_ = std::max(words_, least_words);
}

std::vector<std::string> RecordLayout::saving_code() const {
    std::vector<std::string> lines{"", "void glv_save(int glv_vertex) {"};
    for (int texel = 0; texel < texels(); ++texel)
        lines[0] += fmt::format("flat out uvec4 {}{}; ", record_prefix, texel);
    for (const Field& field : fields_) {
        std::string& line = lines.emplace_back("   ");
        for (std::size_t word = field.first_word; const Scalar& scalar : field.varying.scalars("glv_vertex"))
            line += fmt::format(" {} = {};", word_name(word++), scalar.bits());
    }
    lines.emplace_back("}");
    return lines;
}

std::vector<std::string> RecordLayout::loading_code(const std::vector<InterfaceVariable>& inputs) const {
    std::vector<std::string> lines{
        fmt::format("uniform usampler2D {}; uniform usampler2D {};", records_sampler, indices_sampler),
        fmt::format("ivec2 glv_texel(int glv_i) {{ return ivec2(glv_i % {0}, glv_i / {0}); }}",
                    words_texture_width),
        "void glv_load(int glv_vertex, int glv_index) {"};
    std::set<std::size_t> fetched;
    for (const InterfaceVariable& input : inputs) {
        const auto field =
            std::ranges::find(fields_, input.key, [](const Field& one) { return one.varying.key; });
        if (field == fields_.end() || to_string(field->varying.type) != to_string(input.type))
            continue;
        std::string& line = lines.emplace_back("   ");
        for (std::size_t word = field->first_word; const Scalar& scalar : input.scalars("glv_vertex")) {
            if (fetched.insert(word / 4).second)
                line +=
                    fmt::format(" uvec4 glv_got{0} = texelFetch({1}, glv_texel(glv_index * {2} + {0}), 0);",
                                word / 4, records_sampler, texels());
            line += " " + scalar.set_from(fmt::format("glv_got{}[{}]", word / 4, word % 4));
            ++word;
        }
    }
    lines.emplace_back("}");
    return lines;
}

} // namespace glibview::glsl::emulation
