#include "base/limits.hpp"
#include "base/text.hpp"
#include "cpp/gl_recorder.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

constexpr std::size_t cube_faces = 6;

scene::TextureKind kind_of_target(std::string_view target) {
    using enum scene::TextureKind;
    if (target.starts_with("GL_TEXTURE_CUBE_MAP"))
        return cube;
    return target == "GL_TEXTURE_1D" ? texture1d : target == "GL_TEXTURE_3D" ? texture3d : texture2d;
}

/// The faces are in the order +X, -X, +Y, -Y, +Z, -Z.
std::size_t face_of(const Symbol& target) {
    const auto axis = static_cast<std::size_t>(target.name.back() - 'X');
    const bool is_negative = target.name.find("NEGATIVE") != std::string_view::npos;
    return 2 * axis + (is_negative ? 1 : 0) + static_cast<std::size_t>(target.offset);
}

} // namespace

void GlRecorder::create_program(int object, const std::string& name, std::span<const Value> files,
                                const Location& where) {
    constexpr std::size_t most_programs = 100;
    ShaderProgram created{.name = name, .where = where};
    for (const Value& file : files) {
        if (const auto* text = file.as<Text>())
            created.files.push_back({text->characters, text->where});
        else if (file.integer() != 0)
            note_unread(program_, where, "glibview can't work out the name of one of these shaders");
    }
    if (created.files.empty() || program_.shader_programs.size() == most_programs)
        return;
    programs_by_object_[object] = program_.shader_programs.size();
    program_.shader_programs.push_back(std::move(created));
    uniforms_.emplace_back();
}

void GlRecorder::use_program(const LibraryCall& call) {
    const auto found = programs_by_object_.find(call.object);
    const bool selects = found != programs_by_object_.end() && call[0].integer() != 0 &&
                         call.name != "UnUse" && call.name != "UseFixedFunction";
    used_program_ = selects ? std::optional(found->second) : std::nullopt;
    last_used_program_ = used_program_.value_or(last_used_program_);
}

void GlRecorder::set_uniform(const LibraryCall& call) {
    constexpr std::size_t most_uniforms = 256;
    constexpr std::size_t most_components = 64;
    // GLSLProgram::SetUniformVariable() starts by calling Use().
    if (call.object != 0)
        use_program({.name = "Use", .object = call.object});
    const auto* name = call[0].as<Text>();
    program_.has_unread_uniform_names = program_.has_unread_uniform_names || name == nullptr;
    if (name == nullptr || !used_program_)
        return;

    UniformValue value{.name = name->characters, .where = name->where};
    const std::span<const Value> arguments = call.arguments;
    if (const auto* matrix = arguments.back().as<Matrix>())
        value.matrix = *matrix;
    else
        value.components = numbers_in(call.name.ends_with('v') ? arguments.last(1) : arguments.subspan(1));
    value.components.resize(std::min(value.components.size(), most_components));

    std::vector<UniformValue>& uniforms = uniforms_[*used_program_];
    budget_.spend(uniforms.size());
    inputs_ = nullptr;
    const auto old = std::ranges::find(uniforms, value.name, &UniformValue::name);
    if (old == uniforms.end()) {
        if (uniforms.size() < most_uniforms)
            uniforms.push_back(std::move(value));
        return;
    }
    for (std::size_t i = 0; i < std::min(value.components.size(), old->components.size()); ++i)
        value.components[i] = select(call.guard, value.components[i], old->components[i]);
    *old = std::move(value);
}

void GlRecorder::bind_texture(const LibraryCall& call) {
    inputs_ = nullptr;
    const auto* symbol = call[0].as<Symbol>();
    if (symbol == nullptr)
        return;
    if (call.name == "glBindTexture") {
        bound_textures_[{active_unit_, kind_of_target(symbol->name)}] = call[1].integer().value_or(-1);
        return;
    }
    constexpr std::string_view prefix = "GL_TEXTURE";
    if (const auto unit = symbol->name.starts_with(prefix) ? parse_number(symbol->name.substr(prefix.size()))
                                                           : std::nullopt)
        active_unit_ = static_cast<int>(std::clamp<double>(*unit + symbol->offset, 0, limits::texture_unit));
}

void GlRecorder::define_texture(const LibraryCall& call) {
    const auto* target = call[0].as<Symbol>();
    if (target == nullptr)
        return;
    inputs_ = nullptr;
    budget_.spend_on_cells(cube_faces);
    const scene::TextureKind kind = kind_of_target(target->name);
    Texture& texture = textures_[bound_textures_[{active_unit_, kind}]];
    if (call.name.starts_with("glTexParameter")) {
        const std::string_view setting = call[2].symbol();
        if (call[1].symbol() == "GL_TEXTURE_WRAP_S")
            texture.clamps = setting.starts_with("GL_CLAMP");
        else if (call[1].symbol() == "GL_TEXTURE_MIN_FILTER" &&
                 (setting == "GL_LINEAR" || setting == "GL_NEAREST"))
            texture.is_linear = setting == "GL_LINEAR";
        return;
    }
    const bool is_cube = kind == scene::TextureKind::cube;
    const std::size_t face = is_cube ? face_of(*target) : 0;
    texture.files.resize(is_cube ? cube_faces : 1);
    if (face >= texture.files.size())
        return;
    const auto* texels = call.arguments.back().as<Texels>();
    texture.files[face] = texels != nullptr ? scene::FileName{texels->file.characters, texels->file.where}
                                            : scene::FileName{"", call.where};
}

std::shared_ptr<const ShaderInputs> GlRecorder::inputs_of(std::size_t program) {
    if (inputs_ && inputs_->program == program)
        return inputs_;
    ShaderInputs inputs{program, uniforms_[program]};
    for (const auto& [slot, name] : bound_textures_) {
        if (const auto texture = textures_.find(name); texture != textures_.end())
            inputs.textures[slot] = texture->second;
    }
    for (const UniformValue& uniform : inputs.uniforms)
        budget_.spend_on_cells(2 + uniform.components.size() + uniform.name.size() / sizeof(Value));
    budget_.spend_on_cells(cube_faces * bound_textures_.size());
    inputs_ = std::make_shared<ShaderInputs>(std::move(inputs));
    return inputs_;
}

} // namespace glibview::cpp
