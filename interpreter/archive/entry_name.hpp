#pragma once

#include "archive/zip_reader.hpp"
