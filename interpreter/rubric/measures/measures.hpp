#pragma once

#include "debug/explain/explain.hpp"
#include "rubric/measures/region.hpp"
#include "rubric/measures/spots.hpp"

// A measure is a function that a rubric's conditions can call, such as `spots(picture)`. It gives one number,
// or NaN if the picture has nothing to measure. docs/instructors/rubrics.md describes each of them.
namespace glibview::rubric {

/// A picture, with a cache of the slower steps that several measures share.
class MeasuredPicture {
public:
    explicit MeasuredPicture(image::Picture picture)
        : picture_(std::make_shared<image::Picture>(std::move(picture))) {}

    const std::shared_ptr<const image::Picture>& shared() const { return picture_; }
    const image::Picture& pixels() const { return *picture_; }
    const ToneMask& mask() const;
    const Spots& spots() const;
    float steepness() const;

private:
    std::shared_ptr<const image::Picture> picture_;
    mutable std::optional<ToneMask> mask_;
    mutable std::optional<Spots> spots_;
    mutable std::optional<float> steepness_;
};

struct MeasureInput {
    const MeasuredPicture& first;
    const MeasuredPicture& second; ///< The same as `first`, for a measure of one picture.
    const Region& region;
};

struct Measure {
    std::string_view name;
    /// A letter for each argument: p for a picture, r for a region, and v for a shader's variable. A last r
    /// can be left out.
    std::string_view arguments;
    // A measure has one of these two, except `probe`, which has neither.
    float (*of_pixels)(const MeasureInput&) = nullptr;
    debug::PipelineStatistics::Count debug::PipelineStatistics::*of_pipeline = nullptr;
};

std::span<const Measure> all_measures();

} // namespace glibview::rubric
