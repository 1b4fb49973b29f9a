#pragma once

#include <string_view>
#include <vector>

namespace glibview {

struct EglDevice {
    void* handle = nullptr;
    bool is_software = false;
};

/// Graphics cards first. None of them if `always_software`, the value of LIBGL_ALWAYS_SOFTWARE, is one that
/// Mesa takes for yes: it won't draw in software for a card that has been chosen, and NVIDIA never does.
std::vector<EglDevice> devices_to_try(std::vector<EglDevice> devices, std::string_view always_software);

} // namespace glibview
