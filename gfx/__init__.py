"""GPU lighting, noise, splines, particles and bloom for Python games and visuals."""

from gfx import authoring, notebook, testing
from gfx.app import Panel, tweak
from gfx.core.animation import Keyframes
from gfx.core.camera import Camera
from gfx.core.curves import point_along, polyline, quadratics, smooth_path
from gfx.core.errors import GfxError, ShaderError
from gfx.core.param import param, required
from gfx.core.pixels import Bitmap
from gfx.custom.effect import effect
from gfx.custom.shadertoy import shadertoy
from gfx.custom.transition import Transition
from gfx.gpu.base import Effect, Generator, Pass
from gfx.gpu.canvas import Canvas
from gfx.gpu.frame import Frame
from gfx.gpu.picture import Picture
from gfx.gpu.renderer import Renderer
from gfx.gpu.scene import Scene
from gfx.io import apply_preset, find, load, record, save
from gfx.io.tiled import read_tiled
from gfx.passes.billboards import Billboards
from gfx.passes.composite import Composite
from gfx.passes.finishing import (
    CRT,
    Bloom,
    Blur,
    ChromaticAberration,
    Displace,
    Dither,
    Grade,
    Grain,
    LightShafts,
    Lut,
    Pixelate,
    Shockwave,
    Tonemap,
    Trails,
    Vignette,
)
from gfx.passes.illumination import GlobalIllumination
from gfx.passes.images import SCREEN, Image, SpriteNormals, Sprites
from gfx.passes.lighting import FieldOfView, Fog, Light, Lighting, Lights, Normals, Sun
from gfx.passes.meshes import Mesh, Meshes
from gfx.passes.noise import Perlin, Simplex, Worley
from gfx.passes.outline import Outline
from gfx.passes.particles import Attractor, Emitter, Particles
from gfx.passes.ramp import Ramp
from gfx.passes.shapes import Fill, Shapes
from gfx.passes.solid import Solid
from gfx.passes.splines import LSystem, Splines, Tree
from gfx.passes.water import Water
from gfx.vector import svg_paths, text_paths
from gfx.world import Occluder

__all__ = [
    "CRT",
    "SCREEN",
    "Attractor",
    "Billboards",
    "Bitmap",
    "Bloom",
    "Blur",
    "Camera",
    "Canvas",
    "ChromaticAberration",
    "Composite",
    "Displace",
    "Dither",
    "Effect",
    "Emitter",
    "FieldOfView",
    "Fill",
    "Fog",
    "Frame",
    "Generator",
    "GfxError",
    "GlobalIllumination",
    "Grade",
    "Grain",
    "Image",
    "Keyframes",
    "LSystem",
    "Light",
    "LightShafts",
    "Lighting",
    "Lights",
    "Lut",
    "Mesh",
    "Meshes",
    "Normals",
    "Occluder",
    "Outline",
    "Panel",
    "Particles",
    "Pass",
    "Perlin",
    "Picture",
    "Pixelate",
    "Ramp",
    "Renderer",
    "Scene",
    "ShaderError",
    "Shapes",
    "Shockwave",
    "Simplex",
    "Solid",
    "Splines",
    "SpriteNormals",
    "Sprites",
    "Sun",
    "Tonemap",
    "Trails",
    "Transition",
    "Tree",
    "Vignette",
    "Water",
    "Worley",
    "apply_preset",
    "authoring",
    "effect",
    "find",
    "load",
    "notebook",
    "param",
    "point_along",
    "polyline",
    "quadratics",
    "read_tiled",
    "record",
    "required",
    "save",
    "shadertoy",
    "smooth_path",
    "svg_paths",
    "testing",
    "text_paths",
    "tweak",
]
