#pragma once

#include "engine/opening.hpp"
