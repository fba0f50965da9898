// Emissive surfaces as lights.
#pragma once

#include "lights/emitters.hpp"
#include "lights/light-inl.h"
#include "materials/fresnel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace raydial::HWY_NAMESPACE {

/// From a pdf for each unit of area to one for each unit of solid angle.
HWY_INLINE Float solid_angle_pdf(Float area_pdf, Float distance, Float cosine) {
  return area_pdf * distance * distance / max(abs(cosine), 1e-12F);
}

/// `choice` runs from 0 up to 1.
HWY_INLINE LightSample sample_emitter(std::span<const Emitter> emitters, const Vector& from, Float choice) {
  const auto count = static_cast<float>(emitters.size());
  Int index = to_int(min(choice * count, count - 1));
  const auto quad = [&](const Float3& first)
                        HWY_ATTR { return load_quads(reinterpret_cast<const Emitter*>(&first), index); };
  Quad point = quad(emitters[0].point);
  Quad normal = quad(emitters[0].normal);
  Quad weight = quad(emitters[0].weight);
  Vector to_emitter = Vector(point.x, point.y, point.z) - from;
  Float distance = sqrt(squared_length(to_emitter));
  Vector direction = to_emitter * (1.0F / distance);
  Float away = dot({normal.x, normal.y, normal.z}, direction);
  Float cosine = abs(away);
  Float margin = (abs(point.w) + distance * clearance_share) * 4.0F / max(cosine, 1e-2F);
  Float arriving = only((point.w >= 0.0F) | (away < 0.0F), cosine / (distance * distance));
  if (HWY_UNLIKELY(any(weight.w > 0.0F))) arriving = arriving * through_coat(weight.w, cosine);
  return {direction, max(distance - margin, tiny), Vector(weight.x, weight.y, weight.z) * arriving,
          solid_angle_pdf(normal.w, distance, cosine)};
}

}  // namespace raydial::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
