#pragma once

#include "image/built_in_images.hpp"
