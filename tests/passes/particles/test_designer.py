import base64
import gzip
import io
import plistlib
import warnings

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from references.particles import is_even, living, scene_of

import gfx
from gfx.core.color import linear_to_srgb

PEX = """<?xml version="1.0"?>
<particleEmitterConfig>
  <texture name="dot.png"/>
  <sourcePosition x="10" y="20"/>
  <sourcePositionVariance x="5.00" y="0.00"/>
  <speed value="100"/> <speedVariance value="10"/>
  <particleLifeSpan value="2.0"/> <particleLifespanVariance value="0.5"/>
  <angle value="90"/> <gravity x="0" y="30"/>
  <startColor red="1" green="0.5" blue="0" alpha="1"/>
  <finishColor red="0" green="0.5" blue="1" alpha="0"/>
  <maxParticles value="300.00"/> <duration value="-1.00"/>
  <startParticleSize value="8"/> <finishParticleSize value="2"/>
  <FinishParticleSizeVariance value="3"/>
  <blendFuncSource value="770"/> <blendFuncDestination value="771.0"/>
</particleEmitterConfig>
"""
PLIST = {
    "maxParticles": 200.0, "particleLifespan": 1, "angle": 90, "speed": "50", "gravityy": -30,
    "tangentialAcceleration": 7, "blendFuncSource": 770, "blendFuncDestination": 1,
}  # fmt: skip


def png(size=(2, 1)):
    file = io.BytesIO()
    PIL.Image.new("RGB", size, "red").save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def load(tmp_path):
    (tmp_path / "dot.png").write_bytes(png())

    def load(content, fmt=plistlib.FMT_XML, **options):
        if isinstance(content, dict):
            content = plistlib.dumps(PLIST | content, fmt=fmt)
        path = tmp_path / "effect.pex"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings(action="error"):
            return gfx.Emitter.load(path, **options)

    return load


def test_a_pex_file(load):
    found = load(PEX).at(0)
    assert (found.rate, found.lifetime, found.duration) == (150, (1.5, 2.5), None)
    assert (found.position, found.extent, found.speed) == ((10, 20), (10, 0), (90, 110))
    assert (found.direction, found.gravity, found.blend) == ((90, 90), (0, 30), "alpha")
    assert (found.size, found.image.size) == ((8, 8), (2, 1))
    assert np.mean(found.end_size) == pytest.approx(np.linspace(-1, 5, 999).clip(0).mean(), 0.01)
    assert load(PEX, position=(1, 2)).position == (1, 2)


def test_colours_pass_through_the_editors_midpoints(load, renderer):
    found = living(renderer, load(PEX), 1.4)
    share, alpha = found.age / found.lifetime, found.color[:, 3]
    np.testing.assert_allclose(alpha, 1 - share, atol=0.01)
    early = share < 0.8
    np.testing.assert_allclose(
        linear_to_srgb(found.color[:, 0] / alpha)[early], 1 - share[early], atol=0.02
    )


def test_colour_variance_is_plus_or_minus(load, renderer):
    grey = {f"{end}Color{c}": 0.5 for end in ("start", "finish") for c in ("Red", "Green", "Blue")}
    emitter = load(grey | {"startColorVarianceRed": 0.25}, rate=0, bursts=[(0, 2000)])
    red, green = linear_to_srgb(living(renderer, emitter, 0).color[:, :2]).T
    assert is_even(red, 0.25, 0.75)
    np.testing.assert_allclose(green, 0.5, atol=1e-3)


def test_lives_that_would_be_negative_are_not_born(load):
    found = load({"particleLifespanVariance": 3, "duration": 2})
    assert (found.lifetime, found.duration) == ((0, 4), 2)
    assert found.rate == pytest.approx(200 * 4 / 6)


@pytest.mark.parametrize("fmt", [plistlib.FMT_XML, plistlib.FMT_BINARY])
@pytest.mark.parametrize(
    ("flipped", "sign"), [({}, -1), ({"yCoordFlipped": 1}, -1), ({"yCoordFlipped": -1}, 1)]
)
def test_a_plist_has_y_up_unless_it_is_flipped(load, fmt, flipped, sign):
    found = load(flipped, fmt).at(0)
    assert (found.direction[0], found.gravity[1]) == (90 * sign, -30 * sign)
    assert (found.tangential_acceleration[0], found.blend, found.speed) == (
        7 * sign,
        "add",
        (50, 50),
    )


@pytest.mark.parametrize(
    ("flag", "options", "sign"),
    [(None, {}, 1), (1, {}, -1), (-1, {}, 1), (None, {"y_up": True}, -1), (1, {"y_up": False}, 1)],
)
def test_a_pex_has_y_down_unless_it_or_the_caller_says_otherwise(load, flag, options, sign):
    text = PEX.replace("<angle", f'<yCoordFlipped value="{flag}"/><angle') if flag else PEX
    assert load(text, **options).at(0).gravity == (0, 30 * sign)


def test_a_loaded_effect_is_upright_when_y_runs_up(load, renderer):
    def picture(renderer):
        emitter = load({"rotationStart": 30, "rotationEnd": 90}, position=(32, 24), color="red")
        emitter.image = np.array([[255, 0], [0, 0]], np.uint8)
        emitter.size = emitter.end_size = 6
        return renderer.render(scene_of(emitter), 0.4).linear()

    with gfx.Renderer((64, 48), y_up=True) as up:
        np.testing.assert_allclose(picture(up), expected := picture(renderer), atol=0.02)
    assert expected[:20, :, 0].sum() > 1


def test_max_particles_is_a_cap(load, renderer):
    emitter = load({"particleLifespan": 0.2, "particleLifespanVariance": 1})
    assert all(180 <= len(living(renderer, emitter, time)) <= 200 for time in (1, 1.5, 2))


@pytest.mark.parametrize(("duration", "later"), [(0.01, 0), (-1, 190)])
def test_a_lifespan_of_0_means_all_at_once(load, renderer, duration, later):
    emitter = load({"particleLifespan": 0, "particleLifespanVariance": 1, "duration": duration})
    assert len(living(renderer, emitter, 0)) == 100  # The other half have no life.
    assert len(living(renderer, emitter, 1.1)) == pytest.approx(later, abs=10)


def test_a_min_radius_of_minus_1_keeps_the_radius(load, renderer):
    emitter = load({"emitterType": 1, "maxRadius": 40, "minRadius": -1, "rotatePerSecond": 90})
    np.testing.assert_allclose(np.hypot(*living(renderer, emitter, 1).position.T), 40, atol=0.01)


def test_overlaps_add_up_as_srgb_numbers_with_a_premultiplied_texture(load, renderer):
    file = io.BytesIO()
    PIL.Image.new("RGBA", (2, 2), (255, 255, 255, 153)).save(file, "PNG")
    grey = {f"{end}Color{c}": 0.5 for end in ("start", "finish") for c in ("Red", "Green", "Blue")}
    content = grey | {"textureImageData": file.getvalue(), "startParticleSize": 9}
    emitter = load(content, position=(32, 24), rate=0, bursts=[(0, 3)])
    pixels = renderer.render(scene_of(emitter, background=(40, 40, 200)), 0).array()
    added = 3 * 127.5 * 0.6**2
    np.testing.assert_allclose(pixels[24, 32, :3], (40 + added, 40 + added, 255), atol=1.5)
    assert tuple(pixels[0, 0, :3]) == (40, 40, 200)


def test_a_radial_particle_goes_from_max_radius_to_min(load, renderer):
    radial = {"emitterType": 1.0, "maxRadius": 100, "minRadius": 20, "rotatePerSecond": 45}
    found = living(renderer, load(radial | {"yCoordFlipped": -1}), 1)
    expected = -(100 - 80 * found.age) * np.exp(1j * np.radians(90 + 45 * found.age))
    np.testing.assert_allclose(found.position @ (1, 1j), expected, atol=0.01)


@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_an_embedded_texture(load, pack):
    data = base64.encodebytes(pack(png((3, 2)))).decode()
    assert load({"textureImageData": data, "textureFileName": "gone.png"}).at(0).image.size == (
        3,
        2,
    )
    assert load(PEX.replace('name="dot.png"', f'data="{data}"')).at(0).image.size == (3, 2)


def test_a_texture_is_found_beside_the_file_whatever_path_was_written(load):
    assert load({"textureFileName": r"C:\Art\dot.png"}).at(0).image.size == (2, 1)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"blendFuncSource": 775, "blendFuncDestination": 769}, "blend factors 775 and 769"),
        ({"textureFileName": "gone.png"}, "gone.png"),
        ({"warpFactor": 9}, "warpFactor"),
        ({"rotationEnd": 90, "particleLifespanVariance": 0.5}, "rotationEnd"),
    ],
)
def test_what_cannot_be_honoured_is_named(load, content, words):
    with pytest.raises(UserWarning, match=f"effect.pex: not honoured: .*{words}"):
        load(content)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "neither"),
        (PEX[:200], "line 6"),
        ("<html/>", "no particleLifespan"),
        ("<plist><array/></plist>", "neither"),
        (PEX.replace('"100"', '"1,5"'), "speed is '1,5'"),
        (PEX.replace('"100"', '"NaN"'), "speed is 'NaN'"),
        (PEX.replace("<angle", '<speed value="3"/><angle'), "speed twice"),
        ({"emitterType": 2}, "emitterType is 2"),
        ({"particleLifespan": 0}, "above 0"),
        ({"maxParticles": 10**8}, "limit"),
        ({"textureImageData": "AAAA"}, "damaged: it is not a PNG"),
        ({"textureImageData": "AAAAA"}, "damaged: it is not base64"),
        ({"textureImageData": gzip.compress(png())[:10] + bytes(9)}, "compressed data is corrupt"),
        ({"textureImageData": png((99, 99))[:-60]}, "PNG image whose pixels are .* cut short"),
        ({"textureImageData": png((4096, 1))}, "limit of 2048"),
        ({"textureImageData": gzip.compress(bytes(17 << 20), 1)}, "16 MiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_a_clear_error(load, content, words):
    with pytest.raises(gfx.GfxError, match=f"Cannot load .*effect.pex: .*{words}"):
        load(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(gfx.GfxError, match="No such file"):
        gfx.Emitter.load(tmp_path / "none.pex")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(load, encoding):
    assert load(PEX.replace("\n", "\r\n").encode(encoding)).rate == 150


@given(st.integers(0, len(PEX)), st.integers(0, 9), st.text('-09e."<>/ ', max_size=4))
def test_damage_loads_or_is_refused(load, at, cut, text):
    try:
        assert load(PEX[:at] + text + PEX[at + cut :]).rate >= 0
    except (gfx.GfxError, UserWarning) as error:
        assert "effect.pex" in str(error)
