// The property tables, by which a key is shown, set and checked.
#pragma once

#include "scene/schema/property.hpp"
#include "scene/schema/settings.hpp"
#include "scene/schema/validate.hpp"
