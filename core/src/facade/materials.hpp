// The library of materials, the user's own presets, and folders of maps.
#pragma once

#include "io/library/own_presets.hpp"
#include "scene/map_folders.hpp"
#include "scene/presets.hpp"
