#include "rubric/measures/measures.hpp"

#include "rubric/measures/planes.hpp"

namespace glibview::rubric {
namespace {

/// The mean over the region of `value(pixel)`, where `pixel` is the offset of a pixel's red byte.
template <class Value>
float mean_in_region(const MeasureInput& input, const Value& value) {
    double sum = 0;
    double count = 0;
    for_each_pixel(input.first.pixels().size, input.region, [&](std::size_t pixel, float /*x*/, float /*y*/) {
        sum += value(3 * pixel);
        count += 1;
    });
    return count > 0 ? static_cast<float>(sum / count) : std::numeric_limits<float>::quiet_NaN();
}

float differing_fraction(const MeasureInput& input) {
    constexpr int rounding_levels = 2;
    const std::uint8_t* first = input.first.pixels().rgb.data();
    const std::uint8_t* second = input.second.pixels().rgb.data();
    return mean_in_region(input, [&](std::size_t pixel) {
        return color_distance(first + pixel, second + pixel) > rounding_levels ? 1 : 0;
    });
}

template <int channel>
float mean_channel(const MeasureInput& input) {
    const std::uint8_t* rgb = input.first.pixels().rgb.data();
    return mean_in_region(input, [&](std::size_t pixel) { return rgb[pixel + channel] / 255.; });
}

/// The weights are those of sRGB's luminance.
float mean_brightness(const MeasureInput& input) {
    return 0.2126F * mean_channel<0>(input) + 0.7152F * mean_channel<1>(input) +
           0.0722F * mean_channel<2>(input);
}

TextureLookups lookups_in(const MeasureInput& input) {
    return find_lookups(input.first.pixels(), input.region);
}

std::vector<Measure> make_measures() {
    using In = const MeasureInput&;
    std::vector<Measure> measures{
        {"difference", "ppr", differing_fraction},
        {"shape_difference", "pp", [](In in) { return tone_difference(in.first.mask(), in.second.mask()); }},
        {"new_colors", "pp", [](In in) { return new_color_fraction(in.first.pixels(), in.second.pixels()); }},
        {"red", "pr", mean_channel<0>},
        {"green", "pr", mean_channel<1>},
        {"blue", "pr", mean_channel<2>},
        {"brightness", "pr", mean_brightness},
        {"spots", "p", [](In in) { return static_cast<float>(in.first.spots().count); }},
        {"spot_width", "p", [](In in) { return in.first.spots().width; }},
        {"spot_height", "p", [](In in) { return in.first.spots().height; }},
        {"ellipse_error", "p", [](In in) { return in.first.spots().ellipse_error; }},
        {"steepness", "p", [](In in) { return in.first.steepness(); }},
        {"outline", "p", [](In in) { return outline_length(in.first.mask()); }},
        {"plane_error", "pr", [](In in) { return plane_error(in.first.pixels(), in.region); }},
        {"looked_s", "pr", [](In in) { return lookups_in(in).mean_st.s; }},
        {"looked_t", "pr", [](In in) { return lookups_in(in).mean_st.t; }},
        {"magnification", "pr", [](In in) { return lookups_in(in).magnification; }},
        {"rotation", "pr", [](In in) { return lookups_in(in).rotation_degrees; }},
        {"probe", "pvr"},
    };
    for (const debug::StatisticsColumn& column : debug::statistics_columns)
        measures.push_back({column.json_key, "p", nullptr, column.count});
    return measures;
}

} // namespace

const ToneMask& MeasuredPicture::mask() const {
    if (!mask_)
        mask_ = split_tones(*picture_);
    return *mask_;
}

const Spots& MeasuredPicture::spots() const {
    if (!spots_)
        spots_ = find_spots(mask());
    return *spots_;
}

float MeasuredPicture::steepness() const {
    if (!steepness_)
        steepness_ = edge_steepness(*picture_);
    return *steepness_;
}

std::span<const Measure> all_measures() {
    static const std::vector<Measure> measures = make_measures();
    return measures;
}

} // namespace glibview::rubric
