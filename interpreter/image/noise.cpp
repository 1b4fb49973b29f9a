#include "image/built_in_images.hpp"

#include <array>
#include <cmath>
#include <random>
#include <span>

namespace glibview::image {
namespace {

/// A lattice point's contribution near it: `w` plus the gradient `xyz` times the offset.
using Gradient = glm::vec4;

/// One frequency: a random unit gradient at each point of a lattice that wraps round, x fastest.
struct Octave {
    std::size_t cells;
    std::size_t layers; ///< 1 in two dimensions.
    std::vector<Gradient> gradients;
};

Octave make_octave(std::size_t cells, int dimensions) {
    Octave octave{cells, dimensions == 3 ? cells : 1, {}};
    octave.gradients.resize(cells * cells * octave.layers);
    std::minstd_rand random(static_cast<std::uint32_t>(7919 * cells)); // The standard fixes its sequence.
    for (Gradient& gradient : octave.gradients) {
        const auto bits = static_cast<std::uint32_t>(random());
        const glm::vec3 point = glm::vec3(glm::uvec3(bits, bits >> 10U, bits >> 20U) & 1023U) - 511.5F;
        gradient = glm::normalize(Gradient(point.x, point.y, dimensions == 3 ? point.z : 0, 0));
    }
    return octave;
}

/// Where a texel's centre falls along one axis of a lattice.
struct LatticeStep {
    std::size_t before, after;
    float offset, fade;
};

std::vector<LatticeStep> lattice_steps(std::size_t cells, std::size_t texels) {
    std::vector<LatticeStep> steps(texels);
    for (std::size_t i = 0; i < texels; ++i) {
        const float place =
            (static_cast<float>(i) + 0.5F) * static_cast<float>(cells) / static_cast<float>(texels);
        const auto cell = static_cast<std::size_t>(place);
        const float f = place - static_cast<float>(cell);
        steps[i] = {cell, (cell + 1) % cells, f, f * f * f * (f * (f * 6 - 15) + 10)};
    }
    return steps;
}

/// Blends two neighbouring slices of `gradients` across `Axis`, leaving a lattice of one dimension fewer.
template <int Axis>
void collapse(std::span<const Gradient> gradients, const LatticeStep& step, std::span<Gradient> slice) {
    for (std::size_t i = 0; i < slice.size(); ++i) {
        Gradient before = gradients[step.before * slice.size() + i];
        Gradient after = gradients[step.after * slice.size() + i];
        before.w += before[Axis] * step.offset;
        after.w += after[Axis] * (step.offset - 1);
        slice[i] = before + step.fade * (after - before);
    }
}

/// Calls `consume` with the noise at each texel in order. Gradient noise is separable, so collapsing the
/// lattice one axis at a time costs one blend for each texel, not seven.
template <class Take>
void sample_octave(const Octave& octave, std::size_t side, Take consume) {
    const std::vector<LatticeStep> steps = lattice_steps(octave.cells, side);
    std::vector<Gradient> plane(octave.cells * octave.cells);
    std::vector<Gradient> line(octave.cells);
    const std::vector<LatticeStep> one_layer = lattice_steps(1, 1);
    for (const LatticeStep& z : octave.layers == 1 ? one_layer : steps) {
        collapse<2>(octave.gradients, z, plane);
        for (const LatticeStep& y : steps) {
            collapse<1>(plane, y, line);
            for (const LatticeStep& x : steps) {
                const float before = line[x.before].w + line[x.before].x * x.offset;
                const float after = line[x.after].w + line[x.after].x * (x.offset - 1);
                consume(before + x.fade * (after - before));
            }
        }
    }
}

/// Estimates from a few thousand samples.
/// Their number along a side is odd, so that they fall all over the cells.
float standard_deviation(const Octave& octave) {
    float squares = 0;
    float count = 0;
    sample_octave(octave, octave.layers == 1 ? 63 : 15, [&](float value) {
        squares += value * value;
        ++count;
    });
    return std::sqrt(squares / count);
}

} // namespace

Image make_noise(int dimensions, int side) {
    // These standard deviations were measured from glman's textures.
    const auto deviations = dimensions == 3 ? std::array{0.066F, 0.032F, 0.017F, 0.0075F}
                                            : std::array{0.074F, 0.024F, 0.014F, 0.007F};
    const auto texels_across = static_cast<std::size_t>(side);
    Image image{.size = {side, side, dimensions == 3 ? side : 1}};
    image.data.resize(4 * texels_across * texels_across * static_cast<std::size_t>(image.size.z));
    for (std::size_t channel = 0; channel < 4; ++channel) {
        const Octave octave = make_octave(std::size_t{4} << channel, dimensions);
        const float gain = 255 * deviations[channel] / standard_deviation(octave);
        // The gain keeps every value well inside a byte.
        sample_octave(octave, texels_across,
                      [gain, bytes = image.data.data(), next = channel](float value) mutable {
                          bytes[next] = static_cast<std::uint8_t>(127.5F + gain * value);
                          next += 4;
                      });
    }
    return image;
}

} // namespace glibview::image
