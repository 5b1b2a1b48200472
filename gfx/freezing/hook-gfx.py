"""What gfx needs at run time that its import statements do not show."""

from importlib.util import find_spec

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# moderngl imports a back end by name. Which ones exist depends on the platform.
hiddenimports = collect_submodules("glcontext")
# So does gfx with the libraries of its `vector` extra.
hiddenimports += [name for name in ("svgelements", "uharfbuzz") if find_spec(name)]

# ffmpeg is a large program under the GPL, so a game gets it only if it asks for it.
excludedimports = ["imageio_ffmpeg"]

datas = copy_metadata("gfx2d")
# Both are read as folders of files. In an editable install they lie outside the package.
for package in ("gfx.shaders", "gfx.demos"):
    (folder,) = find_spec(package).submodule_search_locations
    datas.append((folder, package.replace(".", "/")))


def hook(api):
    """Adds the panel's fonts. Alone in the game, they would make the panel look installed."""
    if find_spec("imgui_bundle") and "imgui_bundle" not in api.analysis.excludes:
        fonts = ["assets/fonts/Roboto/Roboto-Regular.ttf", "assets/fonts/Font_Awesome_6_*"]
        api.add_datas(collect_data_files("imgui_bundle", includes=fonts))
