#pragma once

#include "image/compose.hpp"
