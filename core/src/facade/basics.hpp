// Text and numbers as users type and read them, the limits, and a stopwatch.
#pragma once

#include "base/limits.hpp"
#include "base/rounding.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
