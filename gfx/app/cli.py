"""The `gfx` command."""

import argparse
import inspect
import re
import signal
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gfx.app.panel import tweak
from gfx.core.errors import BadValueError, GfxError
from gfx.core.files import TERMINATIONS, PathLike, read_text
from gfx.core.size import MAX_PIXELS, MAX_SIDE
from gfx.gpu.context import is_software
from gfx.gpu.renderer import Renderer
from gfx.io.loading import blame, demos, load, locate
from gfx.io.presets import apply_preset, apply_setting
from gfx.io.recording import check_still, is_recording, record

DEFAULT_DEMO = "grove"
DEMO_TIME = 3.0
"""Seconds into a demo at which its picture is taken."""
INTERRUPTED = 130
STILL: dict[str, Any] = {"duration": 1e-9, "columns": 1}
"""A picture is a sprite sheet of one frame."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except GfxError as error:
        print(f"gfx: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gfx", description="Play, tweak and render gfx scenes.")
    parser.set_defaults(
        run=lambda given: print(_version()) if given.version else parser.print_help()
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND")
    scene_help = "a .toml or .py file, or a demo's name"

    demo = commands.add_parser("demo", help="play the gallery in a window")
    demo.add_argument("scene", metavar="NAME", nargs="?", default=DEFAULT_DEMO)
    demo.add_argument("--list", action="store_true", help="list the demos")
    demo.set_defaults(run=_demo)

    edit = commands.add_parser("tweak", help="open a scene in the window")
    edit.add_argument("scene", metavar="SCENE", help=scene_help)
    edit.add_argument("--preset", metavar="FILE", help="apply this preset, and save to it")
    edit.set_defaults(run=lambda given: _open_window(given.scene, given.preset))

    # An option that is not given is left out, so that `record` has its own default.
    purpose = "write a picture or a recording"
    render = commands.add_parser("render", help=purpose, argument_default=argparse.SUPPRESS)
    add = render.add_argument
    add("scene", metavar="SCENE", help=scene_help)
    formats = ".png, .jpg, .gif, .apng, .webp, .mp4, .webm, .mov, or f_####.png"
    add("-o", "--output", metavar="FILE", required=True, help=formats)
    add("--time", metavar="T", type=float, dest="start", help="seconds; a recording's start")
    add("--size", metavar="WxH", type=_size, help="by default the scene's own")
    add("--set", metavar="NAME.KEY=VALUE", action="append", default=[], help="change one value")
    add("--preset", metavar="FILE", action="append", default=[], help="applied before --set")
    add("--duration", metavar="S", type=float, help="record this many seconds")
    add("--fps", metavar="N", type=float, help="frames a second (default 30)")
    add("--frames", metavar="A:B", type=_frames, help="only frames A to B - 1 of the recording")
    add("--quality", metavar="Q", type=float, help="1 to 100 (default 90)")
    add("--supersample", metavar="N", type=int, help="average N x N samples in a pixel")
    add("--motion-blur", metavar="N", type=int, help="average N moments in a frame")
    add("--shutter", metavar="S", type=float, help="their share of it (default 0.5)")
    add("--transparent", action="store_true", help="keep a GIF's alpha")
    add("--sheet", action="store_true", help="put all the frames in one sprite sheet")
    add("--columns", metavar="N", type=int, help="a sprite sheet with N frames in a row")
    render.set_defaults(run=_render)

    commands.add_parser("info", help="show the driver and its limits").set_defaults(run=_info)
    return parser


def _size(text: str) -> tuple[int, int]:
    if sides := re.fullmatch(r"\s*(\d+)\s*[xX\u00d7,]\s*(\d+)\s*", text):
        return int(sides[1]), int(sides[2])
    raise argparse.ArgumentTypeError(f"{text!r} must be a width and a height, such as 1280x720")


def _frames(text: str) -> slice:
    if ends := re.fullmatch(r"(\d*):(\d*)(?::(\d*))?", text):
        return slice(*(int(end) if end else None for end in ends.groups()))
    raise argparse.ArgumentTypeError(f"{text!r} must be a range of frames, such as 100:200")


def _demo(arguments: argparse.Namespace) -> None:
    if arguments.list:
        gallery = demos()
        for name, path in gallery.items():
            summary = read_text(path).partition("\n")[0].strip('"# ')
            print(f"{name:{max(map(len, gallery))}}  {summary}")
        return
    from gfx.app.window import NoWindowError

    path = locate(arguments.scene)
    try:
        _open_window(path)
    except NoWindowError as error:
        output = Path(f"{path.stem}.png")
        record(load(path), output, start=DEMO_TIME, **STILL)
        print(f"{error}, so the demo was written to {output}")


def _open_window(scene: PathLike, preset: PathLike | None = None) -> None:
    # Being killed, or losing the terminal, is then like Ctrl+C, which keeps unsaved edits.
    for number in TERMINATIONS:
        signal.signal(number, signal.default_int_handler)
    tweak(scene, preset)


def _render(arguments: argparse.Namespace) -> None:
    scene, output = load(arguments.scene), Path(arguments.output)
    scene.scale_to_cover = True  # --size is a resolution, for a saved pass too.
    for preset in arguments.preset:
        apply_preset(scene, preset)
    for setting in arguments.set:
        apply_setting(scene, setting)
    names = inspect.signature(record).parameters.keys() - {"scene"}
    options = {name: value for name, value in vars(arguments).items() if name in names}
    try:
        if "duration" in options:
            print(record(scene, output, progress=True, **options))
        elif is_recording(output) or options.keys() & {"frames", "sheet", "columns"}:
            raise BadValueError(
                f"{output} is a recording: give its length in seconds with --duration"
            )
        else:
            check_still(output)
            record(scene, output, **options | STILL)
    except Exception as error:
        # The scene's own functions of time run here. Any other error keeps its traceback.
        script = locate(arguments.scene).resolve()
        if (message := blame(error, script)).startswith(f"{script}:"):
            raise GfxError(message) from None
        raise


def _version() -> str:
    from importlib.metadata import version

    return f"gfx {version('gfx2d')}, Python {sys.version.split()[0]} on {sys.platform}"


def _info(arguments: argparse.Namespace) -> None:
    print(_version())
    with Renderer((1, 1)) as renderer:
        info = renderer.ctx.info
        kind = "software" if is_software(renderer.ctx) else "GPU"
    side = min(info["GL_MAX_TEXTURE_SIZE"], MAX_SIDE)
    rows = {
        "Driver": f"{info['GL_RENDERER']} ({kind})",
        "Vendor": info["GL_VENDOR"],
        "OpenGL": info["GL_VERSION"],
        "Largest picture": f"{side} pixels a side, {MAX_PIXELS:,} in all",
        "Texture units": info["GL_MAX_TEXTURE_IMAGE_UNITS"],
        "Panel": _extra("imgui_bundle", "tweak"),
        "Video": _extra("imageio_ffmpeg", "video"),
    }
    for label, value in rows.items():
        print(f"{label + ':':17}{value}")


def _extra(module: str, extra: str) -> str:
    return "installed" if find_spec(module) else f'needs pip install "gfx2d[{extra}]"'
