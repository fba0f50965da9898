#include "render/denoising/network.hpp"

namespace raydial::render::denoising {

const Weights trained_weights{
#include "render/denoising/weights.inc"
};

}  // namespace raydial::render::denoising
