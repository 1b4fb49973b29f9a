#pragma once

#include "load/load_job.hpp"
