"""Shaders from Shadertoy, as they were pasted."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gfx.core.errors import BadValueError, ShaderError, brief, suggest
from gfx.core.files import PathLike
from gfx.core.param import param
from gfx.core.pixels import OptionalPixels
from gfx.custom.classes import file_of, make_class, read_source
from gfx.custom.toy_pass import IMAGE, Channel, Shadertoy, Tab
from gfx.custom.webgl import zeroed
from gfx.gpu.base import OptionalInput, Pass
from gfx.gpu.glsl import declarations
from gfx.gpu.shader import Shader, find_shader, joined, read_shader

LETTERS = "ABCD"

_BEFORE = "shadertoy/before.glsl"
_CLOCKS = frozenset({"iTime", "iGlobalTime", "iFrame", "iDate", "iChannelTime"})
_BUFFER = re.compile(r"(?:buf(?:fer)?[ _]?)?([A-D])", re.I)
_INDEX = re.compile(r"(?:iChannel)?([0-3])")
_SETTINGS = {
    "filter": ("mipmap", "linear", "nearest"),
    "wrap": ("repeat", "clamp"),
    "vflip": (True, False),
}


def shadertoy(
    path: PathLike,
    buffers: Mapping[str, PathLike] | Sequence[PathLike] = (),
    channels: Mapping[Any, Any] | Sequence[Any] | None = None,
    common: PathLike | None = None,
    **values: Any,
) -> Any:
    """A pass that shows a `mainImage` shader as Shadertoy does: opaque, sRGB, with y up.

    `path`, `common` and each of `buffers`, A to D, is a tab's file or its text. `channels` lists
    what `iChannel0` to `iChannel3` read: a pass, an image or a buffer's letter. It serves every
    tab, or has a list for each, as in `{"A": ["A"], "Image": ["A", photo]}`. By default each
    channel is the buffer in its place. Other keywords set the shader's own uniforms, `iMouse`,
    `rate` and `size`.
    """
    image, comment = read_source(path, "shadertoy: path")
    code = {name: read_source(tab, f"shadertoy: buffer {name}")[0] for name, tab in _tabs(buffers)}
    shared = None if common is None else read_source(common, "shadertoy: common")[0]
    cls, inputs = shadertoy_class(code | {IMAGE: image}, comment, shared, channels)
    return cls(**inputs | values)


def shadertoy_class(
    code: Mapping[str, Shader], comment: str, common: Shader | None = None, channels: Any = None
) -> tuple[type[Any], dict[str, Any]]:
    """The class of some tabs, and the passes and images that its channels were given."""
    before, shared = find_shader(_BEFORE), [_pasted(common)] if common else []
    inputs: dict[str, Any] = {}
    tabs, words = {}, frozenset[str]()
    for name, own in code.items():
        pasted = joined(own.path, *shared, _pasted(own))
        if "mainImage" not in pasted.words:
            raise ShaderError(f"{own.path}:1: needs a function mainImage(out vec4, in vec2)")
        wiring, prefix = _wiring(channels, name, code)
        used, words = {}, words | pasted.words
        for index in range(4):
            parameter = f"{prefix}iChannel{index}"
            if index in wiring or f"iChannel{index}" in pasted.words:
                used[index], given = _channel(wiring.get(index), parameter, code)
                inputs |= {parameter: given} if used[index].source == parameter else {}
        tabs[name] = Tab(joined(own.path, before, pasted), used)

    whole = joined(code[IMAGE].path, *shared, *map(_pasted, code.values()))
    kinds = {
        name: OptionalInput if given is None or isinstance(given, Pass) else OptionalPixels
        for name, given in inputs.items()
    }
    plain = all(channel == Channel(channel.source) for channel in tabs[IMAGE].channels.values())
    is_one_file = plain and len(tabs) == 1 and not common and OptionalPixels not in kinds.values()

    def remake() -> type[Any]:
        now = {name: _as_it_is_now(own) for name, own in code.items()}
        return shadertoy_class(now, comment, common and _as_it_is_now(common), channels)[0]

    attributes = {name: param(None, doc="What this channel reads.") for name in inputs} | {
        "__annotations__": kinds,
        "_tabs": tabs,
        "_animated": not _CLOCKS.isdisjoint(words),
        "_file": file_of(whole) if is_one_file else None,
        "_remake": remake,
    }
    # Golfed code opens brackets in macros, so it is parsed only if it has uniforms to find.
    declared = declarations(whole.lines) if "uniform" in whole.words else ()
    return make_class(Shadertoy, whole, comment, declared, attributes), inputs


def _pasted(shader: Shader) -> Shader:
    """Without the declarations of Shadertoy's own inputs, which a copy may have been given."""
    given = "|".join(re.findall(r"uniform \w+ (\w+)", find_shader(_BEFORE).text))
    return zeroed(shader, rf"\buniform\s+[\w\s]+\s(?:{given}|iGlobalTime)\s*(?:\[\d\])?\s*;")


def _as_it_is_now(shader: Shader) -> Shader:
    return read_shader(shader.path) if file_of(shader) else shader


def _tabs(buffers: Any) -> list[tuple[str, Any]]:
    if isinstance(buffers, list | tuple) and len(buffers) <= len(LETTERS):
        buffers = dict(zip(LETTERS, buffers, strict=False))
    if not (isinstance(buffers, Mapping) and all(map(_letter, buffers))):
        wanted = 'must be a list of up to four files, or give one for each of "A" to "D"'
        raise BadValueError(f"shadertoy: buffers={brief(buffers)} {wanted}")
    return sorted({_letter(name): tab for name, tab in buffers.items()}.items())


def _letter(name: Any) -> str:
    found = isinstance(name, str) and _BUFFER.fullmatch(name)
    return found[1].upper() if found else ""


def _wiring(channels: Any, tab: str, tabs: Mapping[str, Any]) -> tuple[dict[int, Any], str]:
    """What a tab's channels were given, and how the names of its own parameters start."""
    if channels is None:
        return {index: letter for index, letter in enumerate(LETTERS) if letter in tabs}, ""
    prefix = ""
    if isinstance(channels, Mapping) and not any(_INDEX.fullmatch(str(key)) for key in channels):
        by_tab = {_letter(key) or str(key).title(): own for key, own in channels.items()}
        for name in by_tab.keys() - tabs.keys():
            raise BadValueError(f"shadertoy: channels has no tab {name!r}. {suggest(name, tabs)}")
        channels, prefix = by_tab.get(tab, ()), "" if tab == IMAGE else f"{tab}_"
    if isinstance(channels, list | tuple):
        channels = dict(enumerate(channels))
    if not (isinstance(channels, Mapping) and all(_INDEX.fullmatch(str(key)) for key in channels)):
        wanted = "must be a list of up to four passes, images or letters of buffers"
        raise BadValueError(f"shadertoy: channels={brief(channels)} {wanted}")
    return {int(str(key)[-1]): given for key, given in channels.items()}, prefix


def _channel(given: Any, parameter: str, tabs: Mapping[str, Any]) -> tuple[Channel, Any]:
    settings = dict(given) if isinstance(given, Mapping) else {"source": given}
    source = settings.pop("source", None)
    for key, value in settings.items():
        if key not in _SETTINGS:
            hint = suggest(key, ["source", *_SETTINGS])
            raise BadValueError(f"shadertoy: {parameter} has no setting {key!r}. {hint}")
        if value not in _SETTINGS[key]:
            raise BadValueError(f"shadertoy: {key}={value!r} must be one of {_SETTINGS[key]}")
    if not (letter := _letter(source)):
        return Channel(parameter, **settings), source
    if letter not in tabs:
        raise BadValueError(f"shadertoy: {parameter} reads buffer {letter}, which was not given")
    return Channel(letter, "linear", "clamp", False)._replace(**settings), None
