import os
from collections import abc
from typing import Any, Generic, Literal, TypeAlias, TypeVar, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Path: TypeAlias = str | os.PathLike[str]
_Vector: TypeAlias = tuple[float, float, float]
_Numbers: TypeAlias = abc.Sequence[float] | NDArray[Any]
_ReadAs = TypeVar("_ReadAs")
_SetTo = TypeVar("_SetTo")

class _Key(Generic[_ReadAs, _SetTo]):
    def __get__(self, part: object, owner: type) -> _ReadAs: ...
    def __set__(self, part: object, value: _SetTo) -> None: ...

version: str
tables: dict[str, list[tuple[str, str, str, str]]]

def load(file: _Path, settings: list[str], strict: bool, allow: list[_Path], /) -> Scene: ...
def render(scene: Scene, size: _Numbers | None, samples: int | None, output: str, threads: int,
           settings: list[str], /) -> NDArray[Any]: ...
def passes(scene: Scene, names: str, threads: int, settings: list[str], /) -> dict[str, NDArray[np.float32]]: ...
def export(scene: Scene, file: _Path, passes: str | None, frames: str | None, skip_existing: bool, threads: int,
           settings: list[str], /) -> list[str]: ...
def explain(scene: Scene, pixel: _Numbers, size: _Numbers | None, /) -> dict[str, Any]: ...
def compare_file(scene: Scene, file: _Path, /) -> dict[str, Any]: ...
def compare_levels(scene: Scene, picture: NDArray[np.uint8], /) -> dict[str, Any]: ...
def bounds(scene: Scene, /) -> tuple[_Vector, _Vector]: ...
def save_scene(scene: Scene, file: _Path, /) -> None: ...
def save_levels(picture: NDArray[np.uint8], file: _Path, /) -> None: ...
def save_light(picture: ArrayLike, file: _Path, /) -> None: ...

# The rest is made from the property tables by ./dev docs.

class _WorldSection:
    point: _Key[_Vector | None, _Numbers | None]
    """A point of a plane that cuts the scene open. The cut faces of solids are filled."""
    normal: _Key[_Vector | None, _Numbers | None]
    """All that lies on this side of the plane is cut away."""

@final
class World:
    """The axes, the background and the section."""
    up: Literal["y", "z"]
    """The axis that points up."""
    handedness: Literal["right", "left"]
    """Left mirrors the picture, as a left-handed renderer draws the same numbers."""
    sky: _Key[_Vector, _Numbers]
    """The background straight up. It lights only through an environment light with no file."""
    ground: _Key[_Vector | None, _Numbers | None]
    """The background straight down; the same as the sky if left out."""
    background: Literal["gradient", "environment", "blurred", "transparent"]
    """What lies behind everything: sky and ground, the environment light sharp or blurred, or nothing."""
    floor: Literal["none", "shadow", "backdrop"]
    """Shadow puts an unseen floor under the lowest point, which shows only the shadows on it. Backdrop is a seen one that curves up behind the subject."""
    floor_color: _Key[_Vector, _Numbers]
    """The backdrop's colour."""
    shadow_strength: float
    """Multiplies the darkness of the unseen floor's shadow."""
    shadow_fade: float
    """Fades the unseen floor's shadow, and any floor's reflection, away from the subject. At 1 little is left but the contact."""
    floor_reflection: float
    """How strongly the floor mirrors the objects."""
    section: _Key[_WorldSection, _WorldSection | abc.Mapping[str, Any] | None]
    """It is false if it is not set."""
    def __init__(
        self,
        *,
        up: Literal["y", "z"] = ...,
        handedness: Literal["right", "left"] = ...,
        sky: _Numbers = ...,
        ground: _Numbers | None = ...,
        background: Literal["gradient", "environment", "blurred", "transparent"] = ...,
        floor: Literal["none", "shadow", "backdrop"] = ...,
        floor_color: _Numbers = ...,
        shadow_strength: float = ...,
        shadow_fade: float = ...,
        floor_reflection: float = ...,
        section: _WorldSection | abc.Mapping[str, Any] | None = ...,
    ) -> None: ...

@final
class Camera:
    """Where a picture is taken from, and with what lens."""
    position: _Key[_Vector, _Numbers]
    """Where the camera stands."""
    yaw: float
    """Turns the camera about the up axis. Positive turns left."""
    pitch: float
    """Tilts the camera. Positive looks up."""
    roll: float
    """Leans the camera. Positive leans its top to its right."""
    look_at: _Key[_Vector | None, _Numbers | None]
    """A point to aim at, in place of yaw and pitch."""
    projection: Literal["perspective", "orthographic"]
    """Perspective rays fan out from one point; orthographic rays run side by side."""
    fov: float
    """The field of view: the angle that the picture spans along the FOV axis."""
    fov_axis: Literal["vertical", "horizontal"]
    """The side of the picture that FOV and extent measure."""
    focal_length: float | None
    """Sets fov to that of a lens of so many millimetres, on a film of 36 by 24. Only the fov is kept."""
    extent: float
    """The length that an orthographic picture spans along the FOV axis."""
    aperture: float
    """The lens's radius. Above 0, what is out of focus blurs."""
    focus: float
    """The distance in front of the camera that is sharp."""
    upright: bool
    """Keeps verticals upright: the lens shifts to look up or down, and the camera stays level."""
    def __init__(
        self,
        *,
        position: _Numbers = ...,
        yaw: float = ...,
        pitch: float = ...,
        roll: float = ...,
        look_at: _Numbers | None = ...,
        projection: Literal["perspective", "orthographic"] = ...,
        fov: float = ...,
        fov_axis: Literal["vertical", "horizontal"] = ...,
        focal_length: float | None = ...,
        extent: float = ...,
        aperture: float = ...,
        focus: float = ...,
        upright: bool = ...,
    ) -> None: ...

@final
class RenderSettings:
    """How a picture is made."""
    size: _Key[tuple[int, int], _Numbers]
    """Width and height of a rendered file, in pixels."""
    samples: int
    """Rays in each pixel, averaged. The first goes through its centre."""
    wireframe: bool
    """Draws the edges of meshes over any view."""
    view: Literal["shaded", "normals", "depth", "albedo", "ambient", "diffuse", "specular", "indirect", "shadows"]
    """The finished picture, or one ingredient of it."""
    shadows: bool
    """Whether objects block the lights."""
    indirect: Literal["none", "occlusion", "radiosity", "photons", "path"]
    """Occlusion darkens ambient light in corners. The other three let surfaces light each other."""
    bounces: int
    """How often a ray may go on from mirrors, glass and lit surfaces."""
    estimator: Literal["fast", "plain"]
    """Fast learns the light of a room, to guide paths and end them early, and blurs caustics at first. Plain does neither. Both converge to the same picture."""
    occlusion_distance: float | None
    """How far away an object still occludes ambient light; the scene's radius if left out."""
    reveal: bool
    """Draws radiosity's patches, or the photons, one by one."""
    denoise: bool
    """Smooths the grain of a picture with few samples."""
    auto_exposure: bool
    """Meters each picture, as a camera does. The exposure then corrects the result."""
    exposure: float
    """Brightness in stops: each one doubles it."""
    white_balance: float
    """White balance: the colour temperature, in kelvin, of the light that shows as white. Higher makes the picture warmer."""
    contrast: float
    """Above 1, light and dark move away from middle grey, which stays."""
    bloom: float
    """The share of the light that spreads into a glow. None is added."""
    transfer: Literal["srgb", "linear", "filmic", "aces", "gamma2", "agx"]
    """How light becomes levels: the sRGB curve, no gamma, Khronos PBR Neutral (filmic), the ACES fit of three.js, the square root, or AgX."""
    dither: bool
    """Mixes neighbouring levels, so that a smooth backdrop shows no bands."""
    bit_depth: int
    """The bits in each channel of a PNG file: 8 or 16."""
    time: float
    """Seconds into the clips that models play. Past its end, a clip starts again."""
    fps: float
    """Frames a second along the camera path."""
    def __init__(
        self,
        *,
        size: _Numbers = ...,
        samples: int = ...,
        wireframe: bool = ...,
        view: Literal["shaded", "normals", "depth", "albedo", "ambient", "diffuse", "specular", "indirect", "shadows"] = ...,
        shadows: bool = ...,
        indirect: Literal["none", "occlusion", "radiosity", "photons", "path"] = ...,
        bounces: int = ...,
        estimator: Literal["fast", "plain"] = ...,
        occlusion_distance: float | None = ...,
        reveal: bool = ...,
        denoise: bool = ...,
        auto_exposure: bool = ...,
        exposure: float = ...,
        white_balance: float = ...,
        contrast: float = ...,
        bloom: float = ...,
        transfer: Literal["srgb", "linear", "filmic", "aces", "gamma2", "agx"] = ...,
        dither: bool = ...,
        bit_depth: int = ...,
        time: float = ...,
        fps: float = ...,
    ) -> None: ...

@final
class Light:
    """A lamp, or light from all around."""
    type: Literal["ambient", "hemisphere", "directional", "point", "spot", "environment", "area", "daylight"]
    """The kind of light."""
    name: str
    """What the light is called."""
    position: _Key[_Vector, _Numbers]
    """Where the light is."""
    direction: _Key[_Vector, _Numbers]
    """The way the light travels."""
    size: _Key[tuple[float, float], float | _Numbers]
    """The area's width and height, or a disk's two diameters."""
    shape: Literal["rectangle", "disk"]
    """The outline of the area."""
    seen: bool
    """Whether the camera sees the light itself. Reflections always do."""
    time: float
    """Solar hours: at 12 the sun is highest."""
    day: int
    """The day of the year: 80 is in March, 172 in June and 355 in December."""
    latitude: float
    """Degrees north of the equator; negative to its south."""
    north: float
    """Where north lies: degrees from forward about the up axis, by the right-hand rule."""
    haze: float
    """The air's turbidity: 2 is very clear, and 10 is milky."""
    color: _Key[_Vector, _Numbers]
    """The light's colour; for a hemisphere, that of its sky."""
    ground_color: _Key[_Vector, _Numbers]
    """The colour that arrives from below."""
    intensity: float
    """Multiplies the colour. At 1, a white surface that faces the light shows white; an area light shows white itself."""
    falloff: Literal["none", "square"]
    """Square divides the light by the distance squared."""
    range: float | None
    """The light fades to nothing at this distance; endless if left out."""
    radius: float
    """Above 0, shadows are soft. A directional light has this radius at a distance of 1."""
    inner_angle: float
    """Within this angle of its axis the spot is at full strength."""
    outer_angle: float
    """Beyond this angle from its axis the spot is dark."""
    edge: Literal["smooth", "linear", "quartic"]
    """How the spot fades between its angles: smoothly, evenly with the angle as in Mitsuba, or by the fourth power as in pbrt 3."""
    file: _Key[str, _Path]
    """An equirectangular picture, or "studio", "outdoor" or "sunset"; if left out, the world's sky and ground."""
    rotation: float
    """Turns an environment about the up axis, or an area about its direction, by the right-hand rule."""
    with_camera: bool
    """The light turns with the camera, so a turntable has no dark side."""
    def __init__(
        self,
        *,
        type: Literal["ambient", "hemisphere", "directional", "point", "spot", "environment", "area", "daylight"] = ...,
        name: str = ...,
        position: _Numbers = ...,
        direction: _Numbers = ...,
        size: float | _Numbers = ...,
        shape: Literal["rectangle", "disk"] = ...,
        seen: bool = ...,
        time: float = ...,
        day: int = ...,
        latitude: float = ...,
        north: float = ...,
        haze: float = ...,
        color: _Numbers = ...,
        ground_color: _Numbers = ...,
        intensity: float = ...,
        falloff: Literal["none", "square"] = ...,
        range: float | None = ...,
        radius: float = ...,
        inner_angle: float = ...,
        outer_angle: float = ...,
        edge: Literal["smooth", "linear", "quartic"] = ...,
        file: _Path = ...,
        rotation: float = ...,
        with_camera: bool = ...,
    ) -> None: ...

@final
class Mapping:
    """How a map lies on its surface."""
    projection: Literal["uv", "box"]
    """By the surface's own coordinates, or from the six sides of a box, which needs none."""
    size: float
    """The side of one repeat under box projection, in the object's units."""
    uv_set: int
    """Which of a mesh's two sets of texture coordinates the map uses."""
    scale: _Key[tuple[float, float], float | _Numbers]
    """Multiplies the coordinates. This comes first."""
    rotation: float
    """Then turns them counter-clockwise about (0, 0), with v upwards."""
    offset: _Key[tuple[float, float], float | _Numbers]
    """Is added to them last."""
    wrap_u: Literal["repeat", "clamp", "mirror"]
    """What lies beyond the picture's left and right edges."""
    wrap_v: Literal["repeat", "clamp", "mirror"]
    """What lies beyond its top and bottom."""
    filter: Literal["linear", "nearest"]
    """Nearest shows texels as sharp squares."""
    def __init__(
        self,
        *,
        projection: Literal["uv", "box"] = ...,
        size: float = ...,
        uv_set: int = ...,
        scale: float | _Numbers = ...,
        rotation: float = ...,
        offset: float | _Numbers = ...,
        wrap_u: Literal["repeat", "clamp", "mirror"] = ...,
        wrap_v: Literal["repeat", "clamp", "mirror"] = ...,
        filter: Literal["linear", "nearest"] = ...,
    ) -> None: ...

class _MaterialChecker:
    color: _Key[_Vector | None, _Numbers | None]
    """The colour of every other square of a checker."""
    size: float | None
    """The side of a square, in texture coordinates."""

class _MaterialPattern:
    type: Literal["stripe", "ring", "gradient", "checker", "wood", "marble", "speckle", "noise", "turbulence", "veins"] | None
    """A second colour that fills the object's own space: stripes or a gradient along x, rings about up, a checker of cubes, the figure of wood or stone, or a Perlin texture of The Next Week."""
    color: _Key[_Vector | None, _Numbers | None]
    """The pattern's second colour."""
    size: float | None
    """The width of a stripe, a ring, a ramp, a cube or a grain, before the object's transform. 0 fits it to the object."""
    in_world: bool | None
    """Lays a pattern that has a size in the world's space, so that it stays where it is when the object moves."""
    filter: Literal["linear", "nearest"] | None
    """Linear averages it over each pixel. Nearest looks it up at one point, as a simple ray tracer does."""

@final
class Material:
    """How a surface answers to light."""
    preset: Literal["anodised-aluminium", "anodised-black", "aluminium", "brushed-aluminium", "chrome", "steel", "brushed-steel", "cast-iron", "titanium", "gold", "silver", "copper", "brass", "glossy-plastic", "matte-plastic", "white-plastic", "black-plastic", "rubber", "silicone", "car-paint", "metallic-paint", "pearl-paint", "piano-black", "powder-coat", "glass", "frosted-glass", "green-glass", "smoked-glass", "diamond", "water", "red-wine", "honey", "porcelain", "celadon", "terracotta", "clay", "velvet", "felt", "satin", "leather", "oak", "walnut", "pine", "mahogany", "marble", "black-marble", "granite", "concrete"] | None
    """The library's material to start from, or one of your own. Other keys override it."""
    model: Literal["phong", "pbr", "fuzzed_mirror", "schlick_glass"]
    """Phong's sum of terms, glTF's physically based metal and roughness, or the metal or the glass of Ray Tracing in One Weekend."""
    color: _Key[_Vector, _Numbers]
    """Multiplies the object's colour and the texture."""
    metallic: float
    """At 1 the surface is a metal, whose colour tints its reflections."""
    roughness: float
    """At 0 reflections are sharp; at 1 they spread all round."""
    edge_radius: float
    """Shades sharp edges as if they were rounded to this radius, in world units, so that they catch the light."""
    ambient: float
    """How much ambient and hemisphere light the surface shows."""
    diffuse: float
    """How much light the surface scatters evenly (Lambert's N.L)."""
    specular: float
    """How bright the highlight is. Under pbr it starts at 1, and scales what all but metals reflect."""
    shininess: float
    """The highlight's exponent: higher is smaller and sharper."""
    highlight: Literal["phong", "blinn"]
    """Phong uses R.V; Blinn uses N.H, which spreads wider."""
    emission: _Key[_Vector, _Numbers]
    """The surface's own glow. It lights the scene under radiosity, photons and path."""
    emission_sides: Literal["both", "front"]
    """Front makes only the outside glow: the side from which a face's corners run counter-clockwise."""
    reflection: float
    """The share of the surface that is a mirror."""
    transmission: float
    """The share of the rest that is glass."""
    ior: float
    """The glass's index of refraction: 1.33 for water, 2.42 for diamond."""
    fuzz: float
    """The length of the random vector that a fuzzed mirror adds to its reflected ray."""
    fuzz_within: bool
    """Draws that vector from within the ball, as the book did before version 4.0, and not from its surface."""
    angle_outside: bool
    """Gives Schlick's formula the angle outside the glass, as The Ray Tracer Challenge does, and not that of the ray which arrives."""
    texture: _Key[str, _Path]
    """A picture, read as sRGB, that multiplies the colour."""
    texture_scale: _Key[tuple[float, float], float | _Numbers]
    """How often the maps and the checker repeat."""
    alpha: Literal["cutout", "blend", "opaque"]
    """Whether alpha cuts holes, fades the surface, or does nothing."""
    alpha_cutoff: float
    """A cut-out has holes where alpha is below this."""
    opacity: float
    """Multiplies the alpha of the texture and of a mesh's points."""
    opacity_map: _Key[str, _Path]
    """A grey picture that multiplies the opacity: black makes holes."""
    sides: Literal["both", "front"]
    """With front, camera rays pass through the back of the surface."""
    vertex_blend: Literal["linear", "srgb"]
    """Whether the colours of a mesh's points are blended across a face as light, or as sRGB levels."""
    checker: _Key[_MaterialChecker, _MaterialChecker | abc.Mapping[str, Any] | None]
    """It is false if it is not set."""
    pattern: _Key[_MaterialPattern, _MaterialPattern | abc.Mapping[str, Any] | None]
    """It is false if it is not set."""
    emission_map: _Key[str, _Path]
    """A picture, read as sRGB, that multiplies the emission."""
    normal_map: _Key[str, _Path]
    """A picture of normals. Green is up, as in glTF."""
    normal_scale: float
    """Multiplies the slopes of the normal map."""
    bump_map: _Key[str, _Path]
    """A picture of heights, from black to white."""
    bump_height: float
    """How far white stands above black, in world units. Below 0 it is sunk."""
    bump_shadows: bool
    """Whether the bumps cast shadows on their own surface."""
    unlit: bool
    """Shows the colour as it is, whatever the lights."""
    metallic_map: _Key[str, _Path]
    """A picture whose blue multiplies metallic."""
    roughness_map: _Key[str, _Path]
    """A picture whose green multiplies the roughness."""
    occlusion_map: _Key[str, _Path]
    """A picture whose red dims the light from all around, in creases that the mesh lacks."""
    occlusion_strength: float
    """How much the occlusion map counts."""
    specular_map: _Key[str, _Path]
    """A picture whose alpha multiplies specular."""
    specular_color: _Key[_Vector, _Numbers]
    """Tints what a surface that is no metal reflects head on."""
    specular_color_map: _Key[str, _Path]
    """A picture, read as sRGB, that multiplies the specular colour."""
    transmission_map: _Key[str, _Path]
    """A picture whose red multiplies the transmission."""
    thickness: float
    """At 0 the glass is a thin wall. Above 0 it is solid, and bends light."""
    attenuation_color: _Key[_Vector, _Numbers]
    """What is left of white light after the attenuation distance in solid glass."""
    attenuation_distance: float | None
    """How far light goes in solid glass until it has the attenuation colour; endless if left out. 0 is the solid's shortest side."""
    clearcoat: float
    """How much of a layer of varnish lies on top."""
    clearcoat_map: _Key[str, _Path]
    """A picture whose red multiplies the clear coat."""
    clearcoat_roughness: float
    """The roughness of the varnish."""
    clearcoat_roughness_map: _Key[str, _Path]
    """A picture whose green multiplies the coat's roughness."""
    clearcoat_normal_map: _Key[str, _Path]
    """A picture of the varnish's own normals."""
    clearcoat_normal_scale: float
    """Multiplies the slopes of the coat's normal map."""
    sheen_color: _Key[_Vector, _Numbers]
    """The soft shine of cloth, strongest at its rim."""
    sheen_color_map: _Key[str, _Path]
    """A picture, read as sRGB, that multiplies the sheen."""
    sheen_roughness: float
    """How far the sheen spreads from the rim."""
    sheen_roughness_map: _Key[str, _Path]
    """A picture whose alpha multiplies the sheen's roughness."""
    iridescence: float
    """How much of a thin film, as on a soap bubble, colours the reflections."""
    iridescence_map: _Key[str, _Path]
    """A picture whose red multiplies the iridescence."""
    iridescence_ior: float
    """The film's index of refraction."""
    iridescence_thickness_minimum: float
    """The film's thickness in nanometres where its map is black."""
    iridescence_thickness_maximum: float
    """The film's thickness in nanometres where its map is white, or if it has none."""
    iridescence_thickness_map: _Key[str, _Path]
    """A picture whose green chooses between the film's two thicknesses."""
    anisotropy_strength: float
    """Stretches the highlight along the tangent, as on brushed metal."""
    anisotropy_rotation: float
    """Turns the direction of the stretch, in degrees counter-clockwise from the tangent."""
    anisotropy_map: _Key[str, _Path]
    """A picture whose red and green give the direction, and whose blue multiplies the strength."""
    other_specular: float
    """The value that specular has under the other model, kept for a switch."""
    formulas: Literal["gltf", "textbook"]
    """Those of glTF, or those of pbrt and Mitsuba: exact Fresnel terms, true mirrors, and one bounce among the microfacets."""
    facets: Literal["ggx", "separable_ggx", "beckmann"]
    """How the microfacets lean and hide each other: GGX as in pbrt, GGX as in Mitsuba, or Beckmann's distribution."""
    substrate: Literal["lambert", "oren_nayar", "burley", "ashikhmin", "coated", "soaked"]
    """The matte lobe. Coated lies under its highlight's varnish, and soaked also deepens in colour by bouncing there."""
    metal_ior: _Key[_Vector, _Numbers]
    """The real part of a metal's index of refraction, for red, green and blue."""
    metal_extinction: _Key[_Vector, _Numbers]
    """Its imaginary part. If that is 0, the metal reflects its colour by Schlick's formula."""
    black_back: bool
    """From behind, only the share that is glass shows, as in Mitsuba."""
    mappings: _Key[dict[str, Mapping], abc.Mapping[str, Mapping]]
    """How the maps lie, by their keys, as in "texture"."""
    def __init__(
        self,
        *,
        preset: Literal["anodised-aluminium", "anodised-black", "aluminium", "brushed-aluminium", "chrome", "steel", "brushed-steel", "cast-iron", "titanium", "gold", "silver", "copper", "brass", "glossy-plastic", "matte-plastic", "white-plastic", "black-plastic", "rubber", "silicone", "car-paint", "metallic-paint", "pearl-paint", "piano-black", "powder-coat", "glass", "frosted-glass", "green-glass", "smoked-glass", "diamond", "water", "red-wine", "honey", "porcelain", "celadon", "terracotta", "clay", "velvet", "felt", "satin", "leather", "oak", "walnut", "pine", "mahogany", "marble", "black-marble", "granite", "concrete"] | None = ...,
        model: Literal["phong", "pbr", "fuzzed_mirror", "schlick_glass"] = ...,
        color: _Numbers = ...,
        metallic: float = ...,
        roughness: float = ...,
        edge_radius: float = ...,
        ambient: float = ...,
        diffuse: float = ...,
        specular: float = ...,
        shininess: float = ...,
        highlight: Literal["phong", "blinn"] = ...,
        emission: _Numbers = ...,
        emission_sides: Literal["both", "front"] = ...,
        reflection: float = ...,
        transmission: float = ...,
        ior: float = ...,
        fuzz: float = ...,
        fuzz_within: bool = ...,
        angle_outside: bool = ...,
        texture: _Path = ...,
        texture_scale: float | _Numbers = ...,
        alpha: Literal["cutout", "blend", "opaque"] = ...,
        alpha_cutoff: float = ...,
        opacity: float = ...,
        opacity_map: _Path = ...,
        sides: Literal["both", "front"] = ...,
        vertex_blend: Literal["linear", "srgb"] = ...,
        checker: _MaterialChecker | abc.Mapping[str, Any] | None = ...,
        pattern: _MaterialPattern | abc.Mapping[str, Any] | None = ...,
        emission_map: _Path = ...,
        normal_map: _Path = ...,
        normal_scale: float = ...,
        bump_map: _Path = ...,
        bump_height: float = ...,
        bump_shadows: bool = ...,
        unlit: bool = ...,
        metallic_map: _Path = ...,
        roughness_map: _Path = ...,
        occlusion_map: _Path = ...,
        occlusion_strength: float = ...,
        specular_map: _Path = ...,
        specular_color: _Numbers = ...,
        specular_color_map: _Path = ...,
        transmission_map: _Path = ...,
        thickness: float = ...,
        attenuation_color: _Numbers = ...,
        attenuation_distance: float | None = ...,
        clearcoat: float = ...,
        clearcoat_map: _Path = ...,
        clearcoat_roughness: float = ...,
        clearcoat_roughness_map: _Path = ...,
        clearcoat_normal_map: _Path = ...,
        clearcoat_normal_scale: float = ...,
        sheen_color: _Numbers = ...,
        sheen_color_map: _Path = ...,
        sheen_roughness: float = ...,
        sheen_roughness_map: _Path = ...,
        iridescence: float = ...,
        iridescence_map: _Path = ...,
        iridescence_ior: float = ...,
        iridescence_thickness_minimum: float = ...,
        iridescence_thickness_maximum: float = ...,
        iridescence_thickness_map: _Path = ...,
        anisotropy_strength: float = ...,
        anisotropy_rotation: float = ...,
        anisotropy_map: _Path = ...,
        other_specular: float = ...,
        formulas: Literal["gltf", "textbook"] = ...,
        facets: Literal["ggx", "separable_ggx", "beckmann"] = ...,
        substrate: Literal["lambert", "oren_nayar", "burley", "ashikhmin", "coated", "soaked"] = ...,
        metal_ior: _Numbers = ...,
        metal_extinction: _Numbers = ...,
        black_back: bool = ...,
        mappings: abc.Mapping[str, Mapping] = ...,
    ) -> None: ...

@final
class Object:
    """A shape, a model or a group."""
    shape: Literal["sphere", "plane", "square", "disk", "cylinder", "cone", "box", "triangle", "mesh", "model", "group", "torus", "union", "intersection", "difference"]
    """The kind of object."""
    name: str
    """What the object is called."""
    parent: str
    """The name of an object whose transform applies after this one's."""
    visible: bool
    """False hides the object and its children."""
    file: _Key[str, _Path]
    """The model's file. Objects that name the same one share its meshes."""
    allow: _Key[frozenset[str], abc.Iterable[_Path]]
    """Folders that the model may read besides its own: ["../library"]."""
    position: _Key[_Vector, _Numbers]
    """Moves the object, after scaling and rotating it."""
    rotation: _Key[_Vector | abc.Mapping[str, Any], _Numbers | abc.Mapping[str, Any]]
    """[yaw, pitch, roll], { axis = [x, y, z], angle = a } or { quaternion = [x, y, z, w] }."""
    scale: _Key[_Vector, float | _Numbers]
    """Stretches the object along its own axes."""
    radius: float
    """The distance from the centre or the axis to the rim, or to the middle of a torus's tube."""
    tube_radius: float
    """Half the thickness of the ring."""
    height: float
    """The length along the up axis."""
    caps: bool
    """Whether the ends are closed."""
    side: float
    """The length of an edge."""
    size: _Key[_Vector, float | _Numbers]
    """The lengths of the edges along x, y and z."""
    points: _Key[tuple[_Vector, _Vector, _Vector], ArrayLike]
    """The three corners."""
    color: _Key[_Vector, _Numbers]
    """Multiplies the material's colour."""
    material: str
    """The name of a material; if left out, "default", or a model's own."""
    materials: abc.Mapping[str, str]
    """Replaces a model's own materials with the scene's, by name: { Paint = "red" }."""
    part_materials: abc.Mapping[str, str]
    """Gives single parts of a model one of the scene's materials, by name: { Door = "red" }."""
    hidden: _Key[frozenset[str], abc.Iterable[str]]
    """The parts of a model that are left out: ["Door", "Roof"]."""
    scene: str
    """One of the scenes in the model's file: its name, or its number from 0. If left out, the one that the file opens with."""
    variant: str
    """The name of one of the model's sets of materials."""
    animation: _Key[str, str | int]
    """The clip that the model plays: its name, or its number from 0. If left out, the model stands as its file stores it."""
    shading: Literal["phong", "pbr", "fuzzed_mirror", "schlick_glass"] | None
    """Draws all of a model's own materials by one material model, such as Phong or PBR."""
    point_size: float
    """The size of a point cloud's points, as a factor on their spacing."""
    mesh: _Key[abc.Mapping[str, NDArray[Any]] | None, abc.Mapping[str, ArrayLike] | None]
    """Many triangles: points (three a triangle unless there are faces), and for each point normals, uvs, colors, second_uvs, tangents and alphas."""
    def __init__(
        self,
        *,
        shape: Literal["sphere", "plane", "square", "disk", "cylinder", "cone", "box", "triangle", "mesh", "model", "group", "torus", "union", "intersection", "difference"] = ...,
        name: str = ...,
        parent: str = ...,
        visible: bool = ...,
        file: _Path = ...,
        allow: abc.Iterable[_Path] = ...,
        position: _Numbers = ...,
        rotation: _Numbers | abc.Mapping[str, Any] = ...,
        scale: float | _Numbers = ...,
        radius: float = ...,
        tube_radius: float = ...,
        height: float = ...,
        caps: bool = ...,
        side: float = ...,
        size: float | _Numbers = ...,
        points: ArrayLike = ...,
        color: _Numbers = ...,
        material: str = ...,
        materials: abc.Mapping[str, str] = ...,
        part_materials: abc.Mapping[str, str] = ...,
        hidden: abc.Iterable[str] = ...,
        scene: str = ...,
        variant: str = ...,
        animation: str | int = ...,
        shading: Literal["phong", "pbr", "fuzzed_mirror", "schlick_glass"] | None = ...,
        point_size: float = ...,
        mesh: abc.Mapping[str, ArrayLike] | None = ...,
    ) -> None: ...

@final
class View:
    """A saved camera."""
    name: str
    """What the view is called."""
    time: float | None
    """Seconds. Views with a time are the keys of the camera path."""
    camera: Camera
    """The camera that it saves."""
    def __init__(
        self,
        *,
        name: str = ...,
        time: float | None = ...,
        camera: Camera = ...,
    ) -> None: ...

@final
class Look:
    """A named set of changes to a scene."""
    name: str
    """What the look is called."""
    set: _Key[list[str], abc.Iterable[str]]
    """Its settings, as --set takes them."""
    def __init__(
        self,
        *,
        name: str = ...,
        set: abc.Iterable[str] = ...,
    ) -> None: ...

@final
class Scene:
    """All that a picture is made from."""
    description: str
    """A line about the scene, which the window shows over the picture."""
    world: World
    """The axes, the background and the section."""
    camera: Camera
    """The camera that pictures are taken with."""
    render: RenderSettings
    """How pictures are made."""
    lights: _Key[list[Light], abc.Iterable[Light]]
    """The lights."""
    materials: _Key[dict[str, Material], abc.Mapping[str, Material]]
    """The materials, by name. Objects that name none get "default"."""
    objects: _Key[list[Object], abc.Iterable[Object]]
    """The objects."""
    views: _Key[list[View], abc.Iterable[View]]
    """The saved cameras."""
    looks: _Key[list[Look], abc.Iterable[Look]]
    """The named sets of changes."""
    def __init__(
        self,
        *,
        description: str = ...,
        world: World = ...,
        camera: Camera = ...,
        render: RenderSettings = ...,
        lights: abc.Iterable[Light] = ...,
        materials: abc.Mapping[str, Material] = ...,
        objects: abc.Iterable[Object] = ...,
        views: abc.Iterable[View] = ...,
        looks: abc.Iterable[Look] = ...,
    ) -> None: ...
