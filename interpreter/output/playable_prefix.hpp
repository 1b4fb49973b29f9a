#pragma once

#include "output/video_draft.hpp"
