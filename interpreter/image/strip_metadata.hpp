#pragma once

#include "image/encode_picture.hpp"
