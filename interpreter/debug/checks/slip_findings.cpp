#include "debug/checks/finding.hpp"
#include "glsl/lint/slips/slips.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/samplers.hpp"
#include "load/uniforms/scene_facts.hpp"

#include <algorithm>

// Tells the checks for slips what the scene gives a program, and turns their proposals into findings.
namespace glibview::debug {
namespace {

using glsl::flow::range_between;
using glsl::slips::SlipFacts;

void add_parameter(const scene::Parameter& parameter, SlipFacts& facts) {
    if (!facts.parameters.emplace(parameter.name, &parameter).second || parameter.value.empty() ||
        parameter.is_computed())
        return;
    glsl::flow::Range& range = facts.ranges.by_name[parameter.name];
    for (std::size_t i = 0; i < range.size(); ++i) {
        const auto component = [&](const scene::Value& value) {
            return static_cast<float>(value[std::min(i, value.size() - 1)]);
        };
        const float first = component(parameter.keys.empty() ? parameter.value : parameter.keys[0].value);
        range[i] = {first, first};
        for (const scene::Keyframe& key : parameter.keys)
            range[i] = {std::min(range[i].low, component(key.value)),
                        std::max(range[i].high, component(key.value))};
    }
    if (parameter.form == scene::ValueForm::color && parameter.value.size() == 3)
        range[3] = {1, 1};
}

/// Only the ratio of gl_FragCoord to the resolution matters, so any size of picture will do.
void add_automatic_ranges(const scene::Scene& scene, const glsl::ShaderProgram& shaders, SlipFacts& facts) {
    constexpr float side_pixels = 512;
    facts.ranges.by_name.emplace("gl_FragCoord", range_between(0, side_pixels));
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        const auto reserved = load::find_reserved_uniform(uniform.name);
        const auto automatic = load::find_auto_uniform(scene, shaders, uniform);
        if (reserved == load::ReservedUniform::timer)
            facts.ranges.by_name.emplace(uniform.name, range_between(0, 1));
        else if (reserved == load::ReservedUniform::resolution ||
                 (automatic && automatic->kind == load::AutoUniform::Kind::resolution))
            facts.ranges.by_name.emplace(uniform.name, range_between(side_pixels, side_pixels));
    }
}

/// A perspective camera crowds its depths close to 1, so it needs a smaller bias.
std::optional<float> shadow_bias_of(const scene::Scene& scene, std::size_t texture) {
    for (const scene::Draw& draw : scene.draws) {
        if (std::ranges::count(scene.passes[draw.pass].targets, texture) > 0 && !draw.state.covers_target)
            return (draw.state.camera ? scene.cameras[*draw.state.camera].camera : scene.camera).perspective
                       ? 0.001F
                       : 0.005F;
    }
    return std::nullopt;
}

void add_samplers(const load::LoadedScene& loaded, const scene::Draw& draw, SlipFacts& facts) {
    for (const load::SamplerBinding& sampler : load::samplers_of(loaded, draw.program)) {
        const auto texture = loaded.scene.texture_on(sampler.unit, sampler.kind, draw.textures_named);
        if (!texture || sampler.kind != scene::TextureKind::texture2d)
            continue;
        if (const auto bias = shadow_bias_of(loaded.scene, *texture))
            facts.shadow_biases.emplace(sampler.uniform->name, *bias);
        else if (loaded.scene.textures[*texture].mipmaps)
            facts.mipmapped_samplers.insert(sampler.uniform->name);
    }
}

SlipFacts slip_facts(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders) {
    const scene::Scene& scene = loaded.scene;
    SlipFacts facts{.geometry = load::scene_facts(loaded, shaders), .blends = false};
    const scene::Draw* first = nullptr;
    scene::Bounds bounds;
    for (std::size_t i = 0; i < scene.draws.size(); ++i) {
        const scene::Draw& draw = scene.draws[i];
        if (loaded.shaders[draw.program].get() != &shaders || !loaded.meshes[i])
            continue;
        first = first != nullptr ? first : &draw;
        bounds.include(loaded.meshes[i]->bounds, glm::mat4(1));
        facts.blends = facts.blends || draw.state.blend;
    }
    if (first == nullptr)
        return facts;
    if (!bounds.empty())
        facts.ranges.position = {{{bounds.min.x, bounds.max.x},
                                  {bounds.min.y, bounds.max.y},
                                  {bounds.min.z, bounds.max.z},
                                  {1, 1}}};
    for (const scene::Parameter& parameter : scene.programs[first->program].parameters) {
        add_parameter(parameter, facts);
        const bool is_control =
            parameter.form != scene::ValueForm::number && parameter.form != scene::ValueForm::list;
        if (!loaded.generated && (is_control || !parameter.keys.empty()))
            facts.own_controls.insert(parameter.name);
    }
    for (const scene::Parameter& variable : scene.variables())
        add_parameter(variable, facts);
    add_automatic_ranges(scene, shaders, facts);
    add_samplers(loaded, *first, facts);
    return facts;
}

/// Loading the scene has warned of some slips already, such as `1/2`.
bool is_reported(const load::LoadedScene& loaded, const Location& slip) {
    const auto overlaps_slip = [&](const Location& place) {
        return place.file == slip.file && place.offset < slip.end().offset &&
               slip.offset < place.end().offset;
    };
    return std::ranges::any_of(loaded.diagnostics.all(), [&](const Diagnostic& earlier) {
        return (overlaps_slip(earlier.where) && earlier.where.text() == slip.text()) ||
               std::ranges::any_of(earlier.related, overlaps_slip, &RelatedPlace::where);
    });
}

/// Where the stages don't join up, or a comma drops a value, all that was computed for it is unused.
bool has_broken_link(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders) {
    const std::array codes{"unfed-input"_code, "no-result"_code, "misplaced-output"_code,
                           "stage-mismatch"_code, "comma-operator"_code};
    return std::ranges::any_of(loaded.diagnostics.all(), [&](const Diagnostic& earlier) {
        return std::ranges::count(codes, earlier.code) > 0 &&
               std::ranges::count(shaders.files, earlier.where.file) > 0;
    });
}

} // namespace

std::vector<Finding> find_slips(const load::LoadedScene& loaded, const glsl::ShaderProgram& shaders) {
    std::vector<Finding> findings;
    for (glsl::slips::Slip& slip : glsl::slips::find_slips(shaders, slip_facts(loaded, shaders))) {
        const Location& where = slip.diagnostic.where;
        const bool is_editable = std::ranges::count(shaders.files, where.file) > 0 || !loaded.generated;
        const bool is_consequence =
            slip.diagnostic.code == "unused-result"_code && has_broken_link(loaded, shaders);
        if (is_editable && !is_consequence && !is_reported(loaded, where))
            findings.push_back({std::move(slip.diagnostic), std::move(slip.evidence)});
    }
    return findings;
}

} // namespace glibview::debug
