#pragma once

#include "cli/painter.hpp"
