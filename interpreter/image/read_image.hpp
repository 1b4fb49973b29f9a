#pragma once

#include "image/decode.hpp"
