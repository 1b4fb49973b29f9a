#pragma once

#include "output/numbered_name.hpp"
