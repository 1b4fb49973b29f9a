#pragma once

#include "grade/download/class_list.hpp"
