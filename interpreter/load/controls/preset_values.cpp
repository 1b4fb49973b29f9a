#include "load/controls/preset_values.hpp"

#include "load/controls/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::load {

Result<const scene::Preset*> chosen_preset(const SceneSummary& loaded, std::string_view name) {
    if (!loaded.generated)
        return scene::named_preset(loaded.scene, name);
    return Failure{
        fmt::format("a preset is kept in a scene, and '{}' has none; in the window, press 'Save as scene' "
                    "and then the Preset button, and from then on open the saved .glib",
                    to_utf8(loaded.path.filename()))};
}

std::vector<std::string> preset_settings(const scene::Scene& scene, std::string_view name) {
    const scene::Preset* preset = scene::find_preset(scene, name);
    if (preset == nullptr)
        return {};
    std::vector<std::string> texts(preset->settings.size());
    std::ranges::transform(preset->settings, texts.begin(), &scene::PresetSetting::text);
    return texts;
}

scene::Values preset_values(const SceneSummary& loaded, const scene::Preset& preset,
                            Diagnostics& diagnostics) {
    scene::Values values;
    for (const scene::PresetSetting& setting : preset.settings) {
        if (const Status applied = apply_setting(loaded, setting.text, values); !applied)
            diagnostics.warning(
                "stale-preset"_code, setting.where,
                fmt::format("this value of the preset '{}' is left out: {}", preset.name, applied.error()));
    }
    return values;
}

scene::View preset_view(const SceneSummary& loaded, const scene::Preset& preset, bool axes) {
    scene::View view = preset.view;
    view.objects.erase(view.objects.lower_bound(loaded.scene.draws.size()), view.objects.end());
    view.axes = axes;
    return view;
}

std::string setting_text(const SceneSummary& loaded, const scene::ParameterKey& key,
                         const scene::Value& value) {
    const auto is_its_own = [&](const std::string& name) {
        const auto controls = find_controls(loaded, name);
        return controls && controls->size() == 1 && controls->front()->key == key;
    };
    std::string name = key.uniform;
    if (!is_its_own(name))
        name = fmt::format("{}.{}", key.program, key.uniform);
    if (!is_its_own(name))
        name = fmt::format("{}#{}.{}", key.program, key.occurrence, key.uniform);
    // A number gets a float's digits, unless it is a whole number that needs more.
    std::vector<std::string> numbers;
    numbers.reserve(value.size());
    for (const double number : value)
        numbers.push_back(number == std::floor(number) ? fmt::format("{}", number)
                                                       : fmt::format("{}", static_cast<float>(number)));
    return fmt::format("{} = {}", name, fmt::join(numbers, " "));
}

} // namespace glibview::load
