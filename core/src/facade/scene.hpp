// What follows from a scene: its names, parts and assets, where things stand and when, and what a change makes stale.
#pragma once

#include "animation/camera_path.hpp"
#include "animation/clips.hpp"
#include "placement/changes.hpp"
#include "placement/enclosure.hpp"
#include "placement/layout.hpp"
#include "placement/model_cameras.hpp"
#include "placement/rigs.hpp"
#include "placement/solids.hpp"
#include "placement/staging.hpp"
#include "scene/assets.hpp"
#include "scene/camera.hpp"
#include "scene/light_axes.hpp"
#include "scene/looks.hpp"
#include "scene/names.hpp"
#include "scene/parts.hpp"
#include "scene/transform.hpp"
