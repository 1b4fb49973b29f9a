#include "debug/checks/hazard_search.hpp"

#include "debug/checks/hazard_record.hpp"
#include "debug/inspector_state.hpp"
#include "glsl/instrument/hazard_taps.hpp"
#include "load/uniforms/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::debug {
namespace {

/// Each culprit costs a few draws, and the first few are all that a reader will mend at once.
constexpr std::size_t most_culprits = 24;

/// Whether a lookup chooses among mipmaps. A sampler that is a parameter may be any of the Program's.
bool reads_mipmaps(const render::GpuScene& gpu, std::size_t program, std::string_view sampler_name) {
    const scene::Scene& scene = gpu.loaded->scene;
    const auto draw = std::ranges::find(scene.draws, program, &scene::Draw::program);
    const auto has_mipmaps = [&](const load::SamplerBinding& sampler) {
        const auto index = scene.texture_on(sampler.unit, sampler.kind, draw->textures_named);
        return index && gpu.textures[*index] && gpu.textures[*index]->mipmaps;
    };
    const std::vector<load::SamplerBinding> samplers = load::samplers_of(*gpu.loaded, program);
    const auto named =
        std::ranges::find(samplers, sampler_name, [](const auto& sampler) { return sampler.uniform->name; });
    return named != samplers.end() ? has_mipmaps(*named)
                                   : !samplers.empty() && std::ranges::all_of(samplers, has_mipmaps);
}

/// Whether lint has already said that the variable has no value, which it does if no path gives it one.
bool is_known_unset(const load::LoadedScene& loaded, const glsl::Shader& shader,
                    const glsl::Variable& variable) {
    const Location declared = shader.where(variable.token);
    return std::ranges::any_of(loaded.diagnostics.all(), [&](const Diagnostic& known) {
        return known.code == "unset-variable"_code && known.where.file == declared.file &&
               known.where.text() == variable.name && known.where.offset >= declared.offset;
    });
}

bool is_worth_testing(const render::GpuScene& gpu, std::size_t program, const glsl::Shader& shader,
                      const glsl::Hazard& hazard) {
    if (hazard.kind == glsl::Hazard::Kind::unset)
        return hazard.is_used && !is_known_unset(*gpu.loaded, shader, shader.variables[hazard.node]);
    if (hazard.kind != glsl::Hazard::Kind::derivative || !hazard.is_used)
        return hazard.is_used;
    const glsl::Expression& first = shader.operand(shader.expressions[hazard.node], 0);
    return !glsl::sampler_of(first.type) || reads_mipmaps(gpu, program, shader.text(first.tokens.begin));
}

void set_poison(render::BoundProgram& program, glm::ivec2 keys, glm::vec2 poison) {
    for (render::UniformSource& source : program.uniform_sources) {
        if (source.uniform->name == glsl::original_name(glsl::selected_hazards_uniform))
            source.initial = {1. * keys.x, 1. * keys.y};
        else if (source.uniform->name == glsl::original_name(glsl::poison_uniform))
            source.initial = {poison.x, poison.y};
    }
    for (render::BoundProgram& recorder : program.recorders)
        set_poison(recorder, keys, poison);
}

/// Adds those edits of `more` that touch none of the fix's own. A call inside another is left for later.
void add_separate_edits(Fix& fix, const Fix& more) {
    for (const TextEdit& edit : more.edits) {
        const auto overlaps = [&](const TextEdit& other) {
            return other.where.offset <= edit.where.offset + edit.where.length &&
                   edit.where.offset <= other.where.offset + other.where.length;
        };
        if (std::ranges::none_of(fix.edits, overlaps))
            fix.edits.push_back(edit);
    }
}

/// A pixel of `fine`, from the middle of those that `coarse` covers too.
std::optional<glm::ivec2> pixel_in_both(const PixelMask& fine, const PixelMask& coarse) {
    std::vector<glm::ivec2> pixels;
    for (std::size_t i = 0; i < fine.is_set.size(); ++i) {
        if (fine.is_set[i] != 0 && coarse.covers(fine.pixel_at(i), fine.size))
            pixels.push_back(fine.pixel_at(i));
    }
    return pixels.empty() ? std::nullopt : std::optional(pixels[pixels.size() / 2]);
}

} // namespace

HazardSearch::HazardSearch(Inspector& inspector, const render::FrameParams& frame)
    : inspector_(inspector), gpu_(inspector.replay.live()), frame_(frame), trial_(gpu_, frame) {
    std::vector<std::size_t> used;
    for (const scene::Dispatch& dispatch : gpu_.loaded->scene.compute.dispatches)
        used.push_back(dispatch.draw_context.program);
    for (const scene::Draw& draw : gpu_.loaded->scene.draws)
        used.push_back(draw.program);
    for (std::set<const glsl::ShaderProgram*> seen; const std::size_t program : used) {
        const glsl::ShaderProgram* shaders = gpu_.loaded->shaders[program].get();
        if (program != 0 && shaders != nullptr && !shaders->failed && seen.insert(shaders).second)
            add_hazards(program);
    }
    if (!hazards_.empty())
        ranges_.emplace_back(0, hazards_.size());
}

void HazardSearch::add_hazards(std::size_t program) {
    const glsl::ShaderProgram& shaders = *gpu_.loaded->shaders[program];
    for (const auto& shader : shaders.shaders.items) {
        if (!shader || shaders.source.is_supplied[shader->stage])
            continue;
        for (int position = 0; const glsl::Hazard& hazard : glsl::find_hazards(shaders, *shader)) {
            const Owner owner{program, position++};
            if (is_worth_testing(gpu_, program, *shader, hazard)) {
                hazards_.push_back(hazard);
                owners_.push_back(owner);
            }
        }
    }
}

bool HazardSearch::compile() {
    const auto instrumenter = [&](const glsl::ShaderProgram& shaders) {
        const auto is_its_own = [&](const Owner& owner) {
            return gpu_.loaded->shaders[owner.program].get() == &shaders;
        };
        const auto first = std::ranges::find_if(owners_, is_its_own) - owners_.begin();
        const auto own = std::span(hazards_).subspan(first, std::ranges::count_if(owners_, is_its_own));
        return glsl::Instrumentation{
            .edit_every_stage = [=](const glsl::Shader& shader, glsl::TokenEdits& edits) {
                glsl::tap_hazards(shader, own, static_cast<int>(first), glsl::HazardSink::poison, edits);
            }};
    };
    Diagnostics diagnostics;
    tapped_ = render::prepare_scene(gpu_.driver, gpu_.loaded, &gpu_, diagnostics, instrumenter);
    unpoisoned_ = diagnostics.has_errors() ? std::nullopt : draw_poisoned({0, 0}, {0, 0});
    return unpoisoned_.has_value();
}

std::optional<image::Picture> HazardSearch::draw_poisoned(glm::ivec2 keys, glm::vec2 poison) {
    for (auto& [key, program] : tapped_->programs) {
        if (program)
            set_poison(*program, keys, poison);
    }
    return trial_.draw(*tapped_);
}

/// One poison may happen to give what the driver gave, so there are two.
PictureChange HazardSearch::change_by(glm::ivec2 keys) {
    PictureChange largest;
    for (const glm::vec2 poison : {glm::vec2(NAN, 1), glm::vec2(1, 0)}) {
        const std::optional<image::Picture> poisoned = draw_poisoned(keys, poison);
        PictureChange change = poisoned ? trial_.compare(*unpoisoned_, *poisoned) : PictureChange();
        if (change.changed_pixels > largest.changed_pixels)
            largest = std::move(change);
        if (largest.changed_pixels > 0 && keys.y - keys.x > 1)
            break;
    }
    return largest;
}

void HazardSearch::test_next_range() {
    const glm::ivec2 keys = ranges_.back();
    ranges_.pop_back();
    PictureChange change = change_by(keys);
    const int middle = (keys.x + keys.y) / 2;
    if (change.changed_pixels > 0 && keys.y - keys.x == 1)
        culprits_.push_back({keys.x, std::move(change)});
    else if (change.changed_pixels > 0)
        ranges_.insert(ranges_.end(), {{middle, keys.y}, {keys.x, middle}});
    if (culprits_.size() == most_culprits)
        ranges_.clear();
}

void HazardSearch::step() {
    if (!tapped_ && !compile())
        ranges_.clear();
    else if (!ranges_.empty())
        test_next_range();
    else
        describe(culprits_[next_culprit_++]);
}

/// One cause gives one message: the two calls in `pow(a, 2.) + pow(b, 2.)`, or all the lookups that one
/// branch spoils.
bool HazardSearch::joins_earlier_finding(const Culprit& culprit, const Diagnostic& diagnostic) {
    const glsl::Hazard& hazard = hazards_[culprit.key];
    for (std::size_t i = 0; i < findings_.size(); ++i) {
        const glsl::Hazard& other = hazards_[finding_keys_[i]];
        Diagnostic& earlier = findings_[i].diagnostic;
        const bool is_near =
            hazard.kind == glsl::Hazard::Kind::derivative || earlier.where.line() == diagnostic.where.line();
        if (other.kind != hazard.kind || other.rule != hazard.rule ||
            earlier.where.file != diagnostic.where.file || !is_near ||
            earlier.severity != diagnostic.severity)
            continue;
        // Programs that share a file have the same hazard twice.
        const auto is_same_place = [&](const RelatedPlace& place) {
            return place.where.offset == diagnostic.where.offset;
        };
        if (earlier.where.offset == diagnostic.where.offset ||
            std::ranges::any_of(earlier.related, is_same_place))
            return true;
        earlier.related.push_back({diagnostic.where, "it happens here too"});
        if (!earlier.fixes.empty() && !diagnostic.fixes.empty())
            add_separate_edits(earlier.fixes.front(), diagnostic.fixes.front());
        return true;
    }
    return false;
}

/// The pixels whose colour is not finite for a reason that has no message of its own. They stay so while
/// every earlier hazard is given a finite result.
PixelMask HazardSearch::unexplained_pixels(const Culprit& color) {
    if (color.key == culprits_.front().key)
        return color.change.mask;
    const glm::vec2 finite(1, 0);
    const std::optional<image::Picture> healed = draw_poisoned({0, color.key}, finite);
    const std::optional<image::Picture> marked = draw_poisoned({0, color.key + 1}, finite);
    return healed && marked ? trial_.compare(*healed, *marked).mask : PixelMask();
}

void HazardSearch::describe(const Culprit& culprit) {
    using Kind = glsl::Hazard::Kind;
    const glsl::Hazard& hazard = hazards_[culprit.key];
    const auto [program, position] = owners_[culprit.key];
    const glsl::ShaderProgram& shaders = *gpu_.loaded->shaders[program];
    const PixelMask unexplained = hazard.kind == Kind::color ? unexplained_pixels(culprit) : PixelMask();
    if (hazard.kind == Kind::color
            ? unexplained.count() == 0
            : joins_earlier_finding(culprit, glsl::describe_hazard(shaders, hazard, {})))
        return;

    // A value that was never written has no moment at which it goes wrong, so there is nothing to record.
    const bool is_unset = hazard.kind == Kind::unset || hazard.kind == Kind::stale_output ||
                          hazard.kind == Kind::missing_return;
    RecordedHazard recorded =
        is_unset ? RecordedHazard() : record_hazard(inspector_, frame_, program, hazard.stage, position);
    Diagnostic diagnostic = glsl::describe_hazard(shaders, hazard, recorded.record);
    if (const auto pixel = pixel_in_both(recorded.pixels, unexplained))
        blame_non_finite_origin(inspector_, frame_, *pixel, diagnostic);
    if (recorded.pixels.is_set.empty()) {
        diagnostic.message += fmt::format(" (it affects {})", culprit.change.share_text());
        recorded.pixels = culprit.change.mask;
    }
    findings_.push_back({diagnostic, {diagnostic.where, hazard.stage, std::move(recorded.pixels)}});
    finding_keys_.push_back(culprit.key);
}

} // namespace glibview::debug
