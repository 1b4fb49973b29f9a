#include "render/gl/headless_context.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace glibview::render {

std::vector<EglDevice> devices_to_try(std::vector<EglDevice> devices, std::string_view always_software) {
    if (std::ranges::count(split("1 y yes t true", " "), lower_case(always_software)) > 0)
        std::erase_if(devices, [](const EglDevice& device) { return !device.is_software; });
    std::ranges::stable_sort(devices, {}, &EglDevice::is_software);
    return devices;
}

} // namespace glibview::render
