#pragma once

#include <cstdint>

/// The window's palette. Greys are nearly neutral, so that they don't tint the scene beside them.
namespace glibview::ui::colors {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

constexpr Rgb backdrop = 0x131417;
constexpr Rgb bar = 0x1A1C20;
constexpr Rgb panel = 0x212328;
constexpr Rgb raised = 0x2B2E35;
constexpr Rgb field = 0x32363E;
constexpr Rgb hovered = 0x3F444E;
constexpr Rgb line = 0x363A42;

constexpr Rgb text = 0xE4E6EA;
constexpr Rgb dim = 0x9BA1AC;

constexpr Rgb accent = 0x5AA9FF;
constexpr Rgb link = 0x8FC7FF;
constexpr Rgb chosen = 0x2C63A6;
constexpr Rgb knob = 0xF4F7FF;

constexpr Rgb error = 0xFF7A70;
constexpr Rgb warning = 0xF2C055;
constexpr Rgb good = 0x6FCF8B;

} // namespace glibview::ui::colors
