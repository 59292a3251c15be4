"""Props that move by themselves, and the checks on pictures."""

import io
import math
import struct
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from receiving import HERE, PHONE, Receiving
from staging import Run, chair, piece
from virtual_theater.animations import holding, quat
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import pictures
from virtual_theater.storyboards.blocking import syntax
from virtual_theater.storyboards.commands import command

TABLE = piece("table", "obstacle", 2, 0, (1, 1, 0.75))


def stage(x=0.0, z=2.0, **more):
    box = piece("box", "prop", x, 0, (0.2, 0.1, 0.4), z=z, **more)
    return Run(TABLE, chair("chair", -2, 0), box, ann=(0, -0.6, math.pi))


def animate(run, motion, *numbers):
    run.world.driving.submit(command("", "animate", ["Box", motion, *numbers]))
    run.world.driving.settle()
    return run


def path(run, seconds):
    return np.concatenate([run.wait(1 / 60).world.props.copy() for _ in range(round(seconds * 60))])


def middle(props, height=0.4):
    return props["position"] + quat.rotate(
        holding.prop_rotations(props), quat.Z * height / 2 * holding.prop_scales(props)
    )


@pytest.mark.parametrize(("x", "z", "lands"), [(0.5, 2, 0), (2, 2, 0.75), (-2, 2, 0.46), (2, 0.5, 0)])
def test_a_prop_falls_as_gravity_has_it_onto_what_is_below(x, z, lands):
    run = stage(x, z, behaviours=(("fall", 1.0),))
    heights = path(run, 1.2)["position"][:, 2]
    assert heights[:15] == pytest.approx(z - 9.81 / 2 * (np.arange(1, 16) / 60) ** 2, abs=1e-4)
    assert heights.min() == heights[-1] == pytest.approx(lands)


def test_a_driver_turns_and_resizes_a_prop_about_its_middle_and_it_lands_on_its_side():
    run = animate(animate(animate(stage(), "rotation", 90, 0, 90), "scale", 2), "position", 2, 0, 1.5)
    last = path(run, 0.7)[-1]
    assert middle(last) == pytest.approx([2, 0, 1.9], abs=0.001)
    assert quat.rotate(holding.prop_rotations(last), quat.Z) == pytest.approx([1, 0, 0], abs=0.001)
    assert middle(path(animate(run, "fall"), 1)[-1]) == pytest.approx([2, 0, 0.75 + 0.1], abs=0.001)
    assert animate(run, "reset").world.props.tobytes() == stage().world.props.tobytes()


def test_spinning_bobbing_and_swinging_are_smooth_and_a_cue_ends_them():
    run = stage(behaviours=(("spin", 90.0), ("bob", 0.2), ("swing", 20.0)))
    props = path(run, 4)
    assert np.diff(np.unwrap(props["heading"]))[-60:].sum() == pytest.approx(math.pi / 2, abs=0.02)
    assert np.abs(middle(props)[:, 0]).max() == pytest.approx(1.2 * math.sin(math.radians(20)), abs=0.01)
    assert 2.4 <= middle(props)[:, 2].max() < 2.48
    assert np.abs(np.diff(props["position"], axis=0)).max() < 0.03
    (cue,) = syntax.read("animate the box still", (), ())
    assert syntax.write(cue) == "animate box still"
    assert middle(path(run.tell("", cue.verb, *cue.args), 3)[-1]) == pytest.approx([0, 0, 2.2], abs=0.002)


def test_a_held_prop_ignores_drivers_and_spins_again_where_it_is_put():
    run = stage(z=0.9, behaviours=(("spin", 90.0),)).tell("ann", "use", "box").finish()
    held = run.world.props.copy()
    with pytest.raises(TheaterError, match="Ann has Box"):
        animate(run, "fall")
    assert (path(animate(run, "position", 3, 3, 3), 0.2) == held).all()
    props = path(run.tell("ann", "put").finish(), 0.2)
    assert np.abs(props["position"] - props["position"][0]).max() < 1e-5 > props["position"][0, 2]
    assert np.diff(np.unwrap(props["heading"])).min() > 0.02


def test_osc_moves_props_from_this_computer_or_with_the_crews_key():
    osc = Receiving()
    keys = osc.door.keys
    osc.send(PHONE, "/theater/ann/join", keys.company)
    for key in ("", f"@{keys.company}", f"@{keys.role('ann')}", f"@{keys.audience}"):
        osc.send(PHONE, f"/theater/animate{key}/bell/fall")
    assert not osc.commands()
    osc.send(PHONE, f"/theater/animate@{keys.crew}/bell/spin", 0)
    for x in (1.0, 2.0):
        osc.send(HERE, "/theater/animate/bell/position", x, 0, 1)
    for pressure in (1, 0):
        osc.send(HERE, "/theater/animate/bell/fall", pressure)
    motions = [command[3:] for command in osc.commands()]
    assert motions == [("spin", 0), ("position", 2, 0, 1), ("fall",)]


def test_a_prop_that_stays_put_is_refused():
    with pytest.raises(TheaterError, match="Stays Put"):
        animate(stage(fixed=True), "spin", 90)


def encoded(kind, size=(40, 30), **options):
    Image.new("RGB", size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_a_pictures_size_is_checked_from_its_header():
    thumbnail = b"Exif\0\0" + encoded("JPEG", (8, 8))
    for data in (encoded("PNG"), encoded("JPEG"), encoded("JPEG", progressive=True, exif=thumbnail)):
        assert pictures.size_of(data) == (40, 30)
    huge = encoded("PNG")[:16] + struct.pack(">II", 30_000, 30_000) + encoded("PNG")[24:]
    refused = {huge: "pixels", encoded("JPEG", (2049, 8)): "pixels", encoded("GIF"): "not a", bytes(1_000_001): "kB"}
    for data, reason in refused.items():
        with pytest.raises(TheaterError, match=reason):
            pictures.size_of(data)
        with pytest.raises(TheaterError, match=reason):
            pictures.keep_newest({}, pictures.Picture("a", [(0, 0, 0)] * 4, False, data).message())


@given(st.sampled_from([encoded("PNG"), encoded("JPEG")]), st.integers(0, 250), st.binary(max_size=6), st.booleans())
def test_a_damaged_message_is_refused_or_within_the_limits(data, at, noise, cut):
    message = pictures.Picture("a", [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)], False, data).message()
    try:
        picture = pictures.Picture.read(message[:at] + noise + message[at + len(noise) :] * (not cut))
    except TheaterError:
        return
    assert not picture.data or math.prod(pictures.size_of(picture.data)) <= pictures.MOST_PIXELS


def test_a_slow_viewer_gets_only_the_newest_picture_and_one_goes_with_its_surface():
    world, sent, seen = stage().world, {}, {}
    for size in (1, 2, 3):
        world.driving.pictures.show("Ann", encoded("PNG", (size, size)))
    (message,) = world.driving.pictures.news(sent)
    pictures.keep_newest(seen, message)
    assert (pictures.size_of(seen["ann"].data), seen["ann"].face) == ((3, 3), True)
    assert not world.driving.pictures.news(sent)
    world.revise(replace(world.bundle, roles=()))
    pictures.keep_newest(seen, *world.driving.pictures.news(sent))
    assert not seen
