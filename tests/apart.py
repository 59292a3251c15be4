"""A company in four places: the director's Blender, a performer's Blender, a performer's phone and a spectator."""

import shlex
import shutil
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from browsing import LANDSCAPE, QUIET, Phones, draw
from playwright.sync_api import sync_playwright
from serving import eventually
from virtual_theater.benchmarks.networks.namespaces import network
from window import blender_window

SCRIPT = """# Evening

BARMAN
Evening, all.

# Closing Time

[[light evening 0.3s]] [[Barman: switch television]]

BARMAN
Time, please! Who has got my bottle?
"""
_BOTH = """
from bl_ext.user_default.virtual_theater.addon.live import current
from bl_ext.user_default.virtual_theater.addon.stage import looks
from bl_ext.user_default.virtual_theater.storyboards.names import slug
space = bpy.context.space_data
space.overlay.show_overlays = space.show_gizmo = False
bpy.context.scene.theater_overlay.detail = "FULL"

def picture():
    '''What the scene shows, read from its objects.'''
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    doubles = [one for one in scene.objects if "theater_stand_in" in one and not one.parent]
    seen = {slug(one.name) for one in scene.objects if one.type == "MESH" and not (one.hide_get() or one.hide_viewport)}
    return {
        "joints": {
            slug(one.name): {bone.name: one.matrix_world @ bone.head for bone in one.pose.bones}
            for one in doubles if one.pose
        },
        "props": {slug(one.name): one.location for one in doubles if one.type == "EMPTY" and one.children},
        "lights": {name: [level * value for value in color] for name, (level, *color) in looks.current(scene).items()},
        "seen": sorted(seen & {"table", "crate", "football", "weather"}),
    }
"""
_DIRECT = f"""
from bl_ext.user_default.virtual_theater.addon.cast.properties import actors
from bl_ext.user_default.virtual_theater.addon.playing import settings
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
bpy.ops.theater.load_example(name="pub")
scene = bpy.context.scene
scene.theater.osc_port = scene.theater.web_port = 0
set_script(scene, "Closing Time", {SCRIPT!r})
for actor in actors(scene):
    actor.theater_manners.mode, actor.theater_voice.engine = "HYBRID", "SILENT"
    actor.theater_actor.look.detail = DETAIL
crate = add_piece(scene, "box", "Crate", (2.4, 1.2, 0))
for name, piece in (("Evening", scene.objects["Table"]), ("Closing Time", crate)):
    settings.add(scene, name)
    settings.assign(scene, name, [piece], alone=True)
bpy.ops.theater.start_rehearsal()
bpy.ops.theater.invite_audience()
keys = Keys(current.session.production_id)
"""
_WATCH = """async () => {
    const { Stage } = await import("./view/stage.js");
    const show = Stage.prototype.show;
    Stage.prototype.show = function (...shown) {
        window.shownStage = this;
        show.apply(this, shown);
        this.visible = Boolean(window.painting); // painting takes seconds without a graphics card
    };
}"""
_PAGES_PICTURE = """() => {
    const stage = window.shownStage;
    if (!stage) return null;
    const place = (object) => object.matrixWorld.elements.slice(12, 15);
    const each = (entries, read) => Object.fromEntries([...entries].map(([name, one]) => [name, read(one)]));
    const shown = (map) => [...map].filter(([, one]) => one.visible);
    const joints = (figure) => each(Object.entries(figure.bones).filter(([name, bone]) => name && bone.isBone), place);
    const seen = stage.things.filter((thing) => thing.object.visible).map((thing) => thing.piece);
    return {
        joints: each(shown(stage.figures), joints),
        props: each(shown(stage.props), place),
        lights: each(stage.lights.lamps.map((lamp) => [lamp.channel, lamp.light]), (light) => light.color.toArray()),
        seen: ["crate", "football", "table", "weather"].filter((name) => seen.includes(name)),
    };
}"""

# A page keeps nothing for later, so it acts straight after an answer, when its line is sure to be up.
_GRAB = """async () => {
    const [{ command }, { on }] = await Promise.all([import("./company/line.js"), import("./state.js")]);
    await new Promise((answered) => on("pong", answered));
    command("use", "bottle");
}"""


@dataclass
class Company:
    hosts: dict
    director: object
    visitor: object
    performer: object
    spectator: object

    def pictures(self):
        for page, canvas in ((self.performer, "#sight"), (self.spectator, "#picture")):
            draw(page, 0.5, canvas)
        pages = [page.evaluate(_PAGES_PICTURE) for page in (self.performer, self.spectator)]
        return [self.director.run("picture()"), self.visitor.run("picture()"), *pages]


def _browser(playwright, host, folder, cleanup):
    program = folder / f"chromium-{host.address}"
    program.write_text(f'#!/bin/sh\nexec {shlex.join([*host.prefix, shutil.which("chromium")])} "$@"\n')
    program.chmod(0o700)
    browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, "--disable-gpu"])
    phones = Phones(cleanup.enter_context(closing(browser)))
    cleanup.callback(phones.hang_up)
    return phones


@contextmanager
def company(folder, size=(480, 360), detail="SIMPLE"):
    """Everyone has the stage in sight. The visitor plays Customer 3, and the phone Customer 4."""
    with ExitStack() as cleanup:
        hosts = cleanup.enter_context(network("stage", "visitor", "performer", "spectator"))
        director = cleanup.enter_context(blender_window(*size, prefix=hosts["stage"].prefix))
        director.draw_lightly()
        director.run(f"DETAIL = {detail!r}" + _BOTH + _DIRECT)
        visitor = cleanup.enter_context(blender_window(*size, prefix=hosts["visitor"].prefix))
        playwright = cleanup.enter_context(sync_playwright())
        phone, seat = (_browser(playwright, hosts[name], folder, cleanup) for name in ("performer", "spectator"))
        director.until("current.status['invited'] and current.status['house']['open']")
        port, key, ticket = director.run("current.status['http_port'], keys.company, keys.audience")
        url = f"http://{hosts['stage'].address}:{port}/"
        visitor.draw_lightly()
        visitor.run(_BOTH + f"bpy.ops.theater.join_rehearsal(link='{url}#key={key}')")
        performer = phone.cast(url, key, "customer_4", "Phone", size=LANDSCAPE)
        performer.locator("#next-view").click()
        spectator = seat.open(f"{url}watch", ticket, size=LANDSCAPE)
        for page in (performer, spectator):
            page.evaluate(_WATCH)
        visitor.until("not current.visit or bool(current.visit.view and current.visit.client.told['company'])", 600)
        assert visitor.run("bool(current.visit)"), visitor.run("current.message")
        visitor.run("bpy.ops.theater.take_role(role='customer_3')")
        visitor.until("current.visit.role")
        everyone = Company(hosts, director, visitor, performer, spectator)
        eventually(lambda: all(everyone.pictures()), 120)
        yield everyone


def rehearse(everyone):
    """The visitor misses a change of scene, returns, and goes for the bottle at the same moment as the phone."""
    director, visitor, line = everyone.director, everyone.visitor, everyone.hosts["visitor"]
    line.cut()
    director.run("current.command('', 'go')")
    director.until("current.status['play']['state'] == 'ended'", 60)
    visitor.until("current.visit.client.trouble")
    missed = visitor.run("picture()")
    line.mend()
    visitor.until("not current.visit.client.trouble and current.visit.client.can_play", 60)
    director.run("state = lambda: current.session.link.snapshot['actors']")
    director.run(
        "current.command('customer_1', 'gesture', 'cross_arms'); current.command('barman', 'emotion', 'angry')"
    )
    for _ in range(8):  # an actor stops when its player falls silent, as players do on a loaded machine
        everyone.performer.evaluate(_GRAB)
        visitor.run("bpy.ops.theater.move_actor(verb='use', target='bottle')")
        director.run("import time; again = time.monotonic() + 12")
        director.until("'has Bottle' in current.message or time.monotonic() > again", 60)
        if director.run("'has Bottle' in current.message"):
            break
    else:
        raise AssertionError("No one was refused the bottle")
    director.run("current.command('', 'freeze')")
    for window in (director, visitor):
        window.until("current.status['frozen']")
    return missed
