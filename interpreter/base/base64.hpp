#pragma once

#include "base/bytes.hpp"
