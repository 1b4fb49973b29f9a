#include "debug/inspect/debug_overlay.hpp"

#include "base/text.hpp"
#include "debug/inspect/texture_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::debug {
namespace {

/// Samples of viridis, by Nathaniel Smith, Stéfan van der Walt and Eric Firing (CC0).
constexpr auto scalar_ramp = std::to_array<image::Rgb8>({{68, 1, 84},
                                                         {71, 45, 123},
                                                         {59, 82, 139},
                                                         {44, 114, 142},
                                                         {33, 145, 140},
                                                         {40, 174, 128},
                                                         {94, 201, 98},
                                                         {173, 220, 48},
                                                         {253, 231, 37}});

constexpr image::Rgb8 nan_color{255, 0, 255};
constexpr image::Rgb8 infinity_color{0, 255, 255};
constexpr image::Rgb8 variable_nan_color{150, 60, 170};
constexpr image::Rgb8 variable_infinity_color{50, 130, 150};
constexpr image::Rgb8 skipped_color{92, 92, 92};

constexpr int legend_digits = 4;

/// Calls `recolor(index, color)` for each pixel, by its index in a map, whose bottom row is first.
template <class Recolor>
void recolor_pixels(image::Picture& picture, Recolor recolor) {
    const auto width = static_cast<std::size_t>(picture.size.x);
    std::size_t index = 0;
    for (auto row = static_cast<std::size_t>(picture.size.y); row-- > 0;) {
        std::uint8_t* pixel = &picture.rgb[3 * width * row];
        for (std::size_t x = 0; x < width; ++x, pixel += 3) {
            const image::Rgb8 color = recolor(index++, image::Rgb8(pixel[0], pixel[1], pixel[2]));
            pixel[0] = color.r;
            pixel[1] = color.g;
            pixel[2] = color.b;
        }
    }
}

/// Turns a colour grey. The result is never quite black, since black can stand for a value.
image::Rgb8 faded(image::Rgb8 color, int contrast) {
    constexpr int darkest = 20;
    return image::Rgb8(static_cast<std::uint8_t>(
        darkest + ((54 * color.r + 183 * color.g + 19 * color.b) * contrast >> 16)));
}

void add_count(image::Legend& legend, image::Rgb8 color, std::string_view what, std::size_t pixels) {
    if (pixels > 0)
        legend.rows.push_back({"", {color}, fmt::format("{}: {}", what, counted(pixels, "pixel"))});
}

std::string watch_name(const glsl::ResolvedWatch& chosen) {
    std::string name = chosen.watch.name;
    if (is_matrix(chosen.watch.type))
        name += fmt::format("[{}]", chosen.column);
    return chosen.component ? fmt::format("{}.{}", name, "xyzw"[*chosen.component]) : name;
}

/// Colours a scalar with a ramp, and a vector's first three components as red, green and blue.
class VariableColorizer {
public:
    VariableColorizer(const ValueMap& map, const OverlayRequest& request)
        : map_(map), request_(request), first_(map.resolved_watch.component.value_or(0)),
          count_(map.resolved_watch.component ? 1 : map.resolved_watch.watch.type.rows) {
        measure_range();
        for (std::size_t i = 0; i < ramp_.size(); ++i)
            ramp_[i] = image::ramp_color(scalar_ramp, static_cast<float>(i) / 255);
    }

    ValueRange range() const { return range_; }

    image::Rgb8 color_at(std::size_t index, image::Rgb8 scene_color) const {
        if (map_.states[index] != ValueMap::State::has_value)
            return map_.states[index] == ValueMap::State::not_run ? skipped_color : faded(scene_color, 44);
        const glm::vec4& value = map_.values[index];
        if (const std::uint32_t fault = has_marks() ? fault_of(value) : 0)
            return fault == glsl::fault::nan ? nan_color : infinity_color;
        image::Rgb8 color(0);
        for (int i = 0; i < std::min(count_, 3); ++i)
            color[i] = level(value[first_ + i]);
        if (count_ == 1)
            return std::isnan(value[first_]) ? image::Rgb8(0) : ramp_[color.r];
        return below_marks(color);
    }

    image::Legend legend() const {
        const glsl::Watch& watch = map_.resolved_watch.watch;
        const bool has_line = request_.selector && request_.selector->line;
        image::Legend legend{watch_name(map_.resolved_watch)};
        if (watch.where.file)
            legend.title += fmt::format("   {}{}", to_utf8(watch.where.file->path().filename()),
                                        has_line ? fmt::format(":{}", watch.where.line()) : "");
        const glsl::BaseType base = request_.range ? glsl::BaseType::float_ : watch.type.base;
        const std::string low = glsl::number_text(range_.low, base, legend_digits);
        const std::string high = glsl::number_text(range_.high, base, legend_digits);
        if (finite_ == 0)
            legend.rows.push_back({"", {}, "No pixel has a finite value"});
        else if (range_.low == range_.high)
            legend.rows.push_back({"",
                                   {count_ == 1 ? ramp_[level(0)] : below_marks(image::Rgb8(level(0)))},
                                   low + " everywhere"});
        else if (count_ == 1)
            legend.rows.push_back({low, {scalar_ramp.begin(), scalar_ramp.end()}, high});
        else
            add_channels(legend, low, high);
        add_count(legend, request_.marks_nan_and_infinity ? nan_color : image::Rgb8(0), "NaN", nans_);
        if (request_.marks_nan_and_infinity)
            add_count(legend, infinity_color, "Infinite", infinities_);
        else if (infinities_ > 0)
            legend.rows.push_back({"", {}, "Infinite: " + counted(infinities_, "pixel")});
        add_count(legend, skipped_color, "Not run", skipped_);
        return legend;
    }

private:
    bool has_marks() const { return request_.marks_nan_and_infinity && nans_ + infinities_ > 0; }

    /// Darkens a vector's colour, which could otherwise equal the colour that marks NaN or infinity.
    image::Rgb8 below_marks(image::Rgb8 color) const { return has_marks() ? color / std::uint8_t{2} : color; }

    void add_channels(image::Legend& legend, const std::string& low, const std::string& high) const {
        for (int i = 0; i < std::min(count_, 3); ++i) {
            image::Rgb8 full(0);
            full[i] = 255;
            legend.rows.push_back(
                {fmt::format("{}   {}", "xyz"[i], low), {image::Rgb8(0), below_marks(full)}, high});
        }
    }

    std::uint32_t fault_of(const glm::vec4& value) const {
        std::uint32_t fault = 0;
        for (int i = first_; i < first_ + count_; ++i) {
            if (std::isnan(value[i]))
                return glsl::fault::nan;
            fault = std::isinf(value[i]) ? glsl::fault::infinity : fault;
        }
        return fault;
    }

    void measure_range() {
        ValueRange found{HUGE_VAL, -HUGE_VAL};
        for (std::size_t index = 0; index < map_.values.size(); ++index) {
            skipped_ += map_.states[index] == ValueMap::State::not_run ? 1 : 0;
            if (map_.states[index] != ValueMap::State::has_value)
                continue;
            const glm::vec4& value = map_.values[index];
            const std::uint32_t fault = fault_of(value);
            ++(fault == 0 ? finite_ : fault == glsl::fault::nan ? nans_ : infinities_);
            for (int i = first_; fault == 0 && i < first_ + std::min(count_, 3); ++i)
                found = {std::min<double>(found.low, value[i]), std::max<double>(found.high, value[i])};
        }
        const bool is_boolean = map_.resolved_watch.watch.type.base == glsl::BaseType::boolean;
        range_ = request_.range.value_or(is_boolean || finite_ == 0 ? ValueRange() : found);
        scale_ = range_.high == range_.low ? 0 : 255 / (range_.high - range_.low);
    }

    std::uint8_t level(float value) const {
        const double level = scale_ == 0 ? 128 : (value - range_.low) * scale_ + 0.5;
        return level > 0 ? static_cast<std::uint8_t>(std::min(level, 255.)) : 0;
    }

    const ValueMap& map_;
    const OverlayRequest& request_;
    int first_; ///< The first of the components that are shown.
    int count_;
    ValueRange range_;
    double scale_ = 0;
    std::array<image::Rgb8, 256> ramp_{};
    std::size_t finite_ = 0, nans_ = 0, infinities_ = 0, skipped_ = 0;
};

image::Legend mark_faults(image::Picture& picture, const std::vector<std::uint8_t>& faults) {
    struct Mark {
        std::uint32_t flag;
        image::Rgb8 color;
        const char* meaning;
        std::size_t pixels = 0;
    };
    std::array marks{Mark{glsl::fault::nan_color, nan_color, "NaN in the colour"},
                     Mark{glsl::fault::infinite_color, infinity_color, "Infinity in the colour"},
                     Mark{glsl::fault::nan, variable_nan_color, "NaN in a variable"},
                     Mark{glsl::fault::infinity, variable_infinity_color, "Infinity in a variable"}};
    image::Legend legend{"No NaN or infinity"};
    if (std::ranges::all_of(faults, [](std::uint8_t flags) { return flags == 0; }))
        return legend;
    recolor_pixels(picture, [&](std::size_t index, image::Rgb8 color) {
        for (Mark& mark : marks) {
            if ((faults[index] & mark.flag) != 0) {
                ++mark.pixels;
                return mark.color;
            }
        }
        return faded(color, 170);
    });
    legend.title = "NaN and infinity";
    for (const Mark& mark : marks)
        add_count(legend, mark.color, mark.meaning, mark.pixels);
    return legend;
}

Result<image::Picture> surface_picture(Inspector& inspector, const render::FrameParams& frame,
                                       const render::Canvas& canvas, const Surface& surface) {
    if (!surface)
        return render::read_picture(canvas);
    render::Canvas copy;
    if (const Status drawn =
            draw_texture(inspector, {.texture = *surface}, surface_size(inspector, frame, surface), copy);
        !drawn)
        return drawn.failure();
    return render::read_picture(copy);
}

} // namespace

Result<DebugOverlay> draw_debug_overlay(Inspector& inspector, const render::FrameParams& frame,
                                        const render::Canvas& canvas, const OverlayRequest& request) {
    auto picture = surface_picture(inspector, frame, canvas, request.surface);
    if (!picture)
        return picture.failure();
    DebugOverlay overlay{std::move(*picture)};
    if (request.selector || request.shows_cost) {
        auto map = request.selector ? map_variable(inspector, frame, request.surface, *request.selector)
                                    : map_cost(inspector, frame, request.surface);
        if (!map)
            return map.failure();
        const VariableColorizer colorizer(overlay.map.emplace(std::move(*map)), request);
        recolor_pixels(overlay.picture, [&](std::size_t index, image::Rgb8 color) {
            return colorizer.color_at(index, color);
        });
        overlay.legend = colorizer.legend();
        overlay.range = colorizer.range();
    } else if (request.marks_nan_and_infinity) {
        const auto faults = map_nan_and_infinity(inspector, frame, request.surface);
        if (!faults)
            return faults.failure();
        overlay.legend = mark_faults(overlay.picture, *faults);
    }
    return overlay;
}

std::string value_at(const ValueMap& map, glm::ivec2 pixel, int digits) {
    if (pixel != glm::clamp(pixel, glm::ivec2(0), map.size - 1))
        return "";
    const std::size_t index = static_cast<std::size_t>(pixel.y) * map.size.x + pixel.x;
    if (map.states[index] != ValueMap::State::has_value)
        return "";
    const glsl::ResolvedWatch& chosen = map.resolved_watch;
    const glm::vec4 value = map.values[index];
    const std::array<double, 4> numbers{value.x, value.y, value.z, value.w};
    const auto shown = std::span(numbers).subspan(static_cast<std::size_t>(chosen.component.value_or(0)),
                                                  chosen.component ? 1 : chosen.watch.type.rows);
    return fmt::format("{} = {}", watch_name(chosen), glsl::value_text(chosen.watch.type, shown, digits));
}

} // namespace glibview::debug
