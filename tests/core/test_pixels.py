"""Files and arrays show as an image viewer shows them."""

import io
import struct
import zlib

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageCms

import gfx

RANDOM = np.random.default_rng(4)
ART = RANDOM.integers(0, 256, (5, 7, 4), np.uint8)
DEEP = RANDOM.integers(0, 65536, (5, 7, 4), np.uint16)


def shown(renderer, image):
    image = gfx.Image(image)
    renderer.resize(image.at(0).image.size)
    return renderer.render(image, 0).array()


def rgba(array, opaque=255):
    array = np.atleast_3d(array)
    channels = array.shape[2]
    color = array[..., :3] if channels > 2 else array[..., :1].repeat(3, 2)
    alpha = array[..., -1] if channels % 2 == 0 else np.full(array.shape[:2], opaque)
    return np.dstack([color, alpha])


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(path, size, depth, color_type, rows, key=(), interlaced=False):
    """Pillow writes none of these."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, color_type, 0, 0, interlaced))
    clear = chunk(b"tRNS", struct.pack(f">{len(key)}H", *key)) if len(key) else b""
    body = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + bytes(row) for row in rows)))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + clear + body + chunk(b"IEND", b""))
    return path


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_grey_and_colour_with_and_without_alpha(renderer, tmp_path, channels):
    array = ART[..., :channels].squeeze()
    PIL.Image.fromarray(array).save(tmp_path / "art.png")
    for image in (array, array.astype(int), tmp_path / "art.png", str(tmp_path / "art.png")):
        assert (shown(renderer, image) == rgba(array)).all()


@given(st.sampled_from([1, -1, 2]), st.sampled_from([1, -1, 3]), st.booleans(), st.booleans())
def test_arrays_need_not_be_contiguous(renderer, down, across, transposed, reversed_channels):
    view = ART[::down, ::across, :: -1 if reversed_channels else 1]
    view = view.swapaxes(0, 1) if transposed else view
    assert (shown(renderer, view) == view).all()


def test_masks_and_big_endian_arrays(renderer):
    assert (shown(renderer, ART[..., 0] > 99) == rgba((ART[..., 0] > 99) * 255)).all()
    # Up to a quarter of a level off. Near a half, OpenGL lets a driver round either way.
    deep = (ART * 257.0 + DEEP % 129 - 64).clip(0, 65535)
    assert (shown(renderer, deep.astype(">u2")) == ART).all()


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_a_palette_with_a_clear_entry(renderer, tmp_path, suffix):
    indices, palette = ART[..., 0] % 4, ART[0, :4, :3]
    image = PIL.Image.fromarray(indices)
    image.putpalette(palette.tobytes())
    image.save(path := tmp_path / f"art{suffix}", transparency=2)
    pixels = shown(renderer, path)
    assert (pixels[..., 3] == (indices != 2) * 255).all()
    assert (pixels[..., :3] == palette[indices])[indices != 2].all()


@pytest.mark.parametrize(("color_type", "channels"), [(0, 1), (4, 2), (2, 3), (6, 4)])
def test_16_bit_files_keep_every_bit(tmp_path, color_type, channels):
    samples = DEEP[..., :channels]
    path = png(tmp_path / "deep.png", (7, 5), 16, color_type, samples.astype(">u2").view("u1"))
    assert (gfx.Image(path).at(0).image.array == samples).all()


def test_a_colour_key_matches_all_16_bits(renderer, tmp_path):
    row = np.array([[1000, 2000, 3000], [1000, 2000, 3001]], ">u2")
    path = png(tmp_path / "keyed.png", (2, 1), 16, 2, [row.tobytes()], key=row[0])
    assert shown(renderer, path)[0, :, 3].tolist() == [0, 255]


def test_a_colour_key_in_4_bit_grey(renderer, tmp_path):
    path = png(tmp_path / "keyed.png", (2, 1), 4, 0, [[0x35]], key=[3])
    assert shown(renderer, path)[0].tolist() == [[51, 51, 51, 0], [85, 85, 85, 255]]


@given(st.integers(1, 7), st.integers(1, 5), st.booleans())
def test_an_interlaced_file(tmp_path, width, height, is_deep):
    samples = (DEEP.astype(">u2") if is_deep else ART)[:height, :width]
    adam7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
    rows = [row for y, x, dy, dx in [*adam7, (1, 0, 2, 1)] for row in samples[y::dy, x::dx]]
    rows = [row.tobytes() for row in rows if row.size]
    path = png(tmp_path / "laced.png", (width, height), 8 << is_deep, 6, rows, interlaced=True)
    with path.open("rb") as file:
        assert (gfx.Image(file).at(0).image.array == samples).all()


def test_a_cut_16_bit_file_is_refused(tmp_path):
    path = png(tmp_path / "cut.png", (7, 5), 16, 6, DEEP.astype(">u2").view("u1"))
    path.write_bytes(path.read_bytes()[:-80])
    with pytest.raises(gfx.GfxError, match="truncated"):
        gfx.Image(path)


def test_cmyk(renderer, tmp_path):
    PIL.Image.new("CMYK", (8, 8), (0, 255, 255, 0)).save(tmp_path / "red.jpg")
    assert np.abs(shown(renderer, tmp_path / "red.jpg") - [255, 0, 0, 255]).max() <= 2


def test_cmyk_with_a_profile_that_does_not_fit_is_refused_by_name(tmp_path):
    PIL.Image.new("CMYK", (8, 8)).save(tmp_path / "odd.tif", icc_profile=profile(swapped=False))
    with pytest.raises(gfx.GfxError, match=r"odd\.tif"):
        gfx.Image(tmp_path / "odd.tif")


def profile(swapped):
    """sRGB, perhaps with its red and blue primaries changing places."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swap = srgb.replace(b"rXYZ", b"_XYZ").replace(b"bXYZ", b"rXYZ").replace(b"_XYZ", b"bXYZ")
    return swap if swapped else srgb


def test_a_profile_changes_the_colours_shown_but_not_the_numbers_read_as_data(renderer, tmp_path):
    PIL.Image.fromarray(ART).save(path := tmp_path / "art.png", icc_profile=profile(swapped=True))
    with PIL.Image.open(path) as opened:
        for image in (path, opened):
            np.testing.assert_allclose(shown(renderer, image), ART[..., [2, 1, 0, 3]], atol=1)
    for read in (
        lambda image: gfx.Ramp(gfx.Image(image)),
        lambda image: gfx.Sprites(gfx.Solid("black"), ART, (3, 2), normal_map=image).normals,
    ):
        np.testing.assert_array_equal(*(renderer.render(read(x)).linear() for x in (path, ART)))


@pytest.mark.parametrize(
    ("channels", "icc"),
    [(4, profile(swapped=False)), (4, b"damaged"), (2, profile(swapped=True))],
    ids=["sRGB", "damaged", "for other channels"],
)
def test_some_profiles_change_nothing(renderer, channels, icc):
    PIL.Image.fromarray(ART[..., :channels]).save(file := io.BytesIO(), "PNG", icc_profile=icc)
    assert (shown(renderer, file) == rgba(ART[..., :channels])).all()


def test_exif_rotation_is_applied(renderer, tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.fromarray(ART).save(path := tmp_path / "photo.png", exif=exif)
    with PIL.Image.open(path) as opened:
        for image in (path, opened):
            assert (shown(renderer, image) == np.rot90(ART, -1)).all()


def test_a_height_map_survives_saving_and_loading(renderer, tmp_path):
    heights = DEEP[..., 0]
    shown(renderer, heights)
    renderer.render(gfx.Image(heights), 0).save(tmp_path / "heights.png", bits=16)
    assert (gfx.Image(tmp_path / "heights.png").at(0).image.array[..., 0] == heights).all()
    with pytest.raises(gfx.GfxError, match="opaque greys"):
        renderer.render(gfx.Solid("red"), 0).save(tmp_path / "red.png", bits=16)


def test_bad_files_are_named(tmp_path):
    PIL.Image.fromarray(ART.repeat(9, 0)).save(cut := tmp_path / "cut.png")
    cut.write_bytes(cut.read_bytes()[:100])
    (tmp_path / "text.png").write_text("hello")
    cases = {
        cut: "truncated",
        tmp_path / "text.png": "not an image",
        tmp_path / "missing.png": "No such file",
        tmp_path: "directory",
        png(tmp_path / "wide.png", (20_000, 1), 8, 0, []): "too large",
        png(tmp_path / "large.png", (10_000, 10_000), 8, 0, []): "too large",
        png(tmp_path / "bomb.png", (10**6, 10**6), 8, 0, []): "too large",
    }
    for path, reason in cases.items():
        with pytest.raises(gfx.GfxError, match=f"Image: image=.*{path.name}.*{reason}"):
            gfx.Image(path)


@given(st.integers(8, 200), st.integers(0, 255))
def test_a_damaged_file_loads_or_is_refused(tmp_path, place, byte):
    path = png(tmp_path / "hit.png", (7, 5), 16, 2, DEEP[..., :3].astype(">u2").view("u1"))
    content = bytearray(path.read_bytes())
    content[place] = byte
    path.write_bytes(content)
    try:
        assert gfx.Image(path).at(0).image.size == (7, 5)
    except gfx.GfxError as error:
        assert "hit.png" in str(error)


@pytest.mark.parametrize(
    "bad",
    [None, 7, np.zeros(4), np.zeros((2, 2, 5)), np.zeros((0, 4)), np.full((2, 2), 256), [[0.5]]],
)
def test_what_is_no_image_is_refused(bad):
    with pytest.raises(ValueError, match="Image: image="):
        gfx.Image(bad)


def test_a_bitmap_is_read_once_and_equal_ones_can_share(renderer):
    pixels = np.full((48, 64, 3), 9, np.uint8)
    bitmap, twin = gfx.Bitmap(pixels), gfx.Bitmap(PIL.Image.fromarray(pixels))
    pixels[:] = 200
    assert (renderer.render(gfx.Image(bitmap), 0).array()[..., :3] == 9).all()
    assert bitmap.interned is twin.interned is not gfx.Bitmap(pixels).interned
    with pytest.raises(gfx.GfxError, match="Bitmap: image=3 must be a path"):
        gfx.Bitmap(3)


@pytest.mark.parametrize("place", [(0, 0), (299, 350), (299, 699)])
def test_one_edited_pixel_of_a_large_pil_image_is_noticed(place):
    image = PIL.Image.new("RGBA", (300, 700))
    node = gfx.Image(image)
    first = node.at(0)
    assert node.at(1) is first
    image.putpixel(place, (0, 0, 0, 1))
    assert node.at(2).image.array[place[::-1]][3] == 1
