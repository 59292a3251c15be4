"""A program's pictures, from the API to a page's pixels."""

import io
from dataclasses import replace

from PIL import Image
from serving import BUNDLE, eventually, serving
from virtual_theater.drivers import connect
from virtual_theater.storyboards.ground_plan import Screen

_SCREEN = Screen("screen", ((-1.0, -1.0, 0.0), (1.0, -1.0, 0.0), (1.0, 1.0, 0.0), (-1.0, 1.0, 0.0)))
_WATCH = """async (key) => {
    const [three, { Feed }, { Pictures }] = await Promise.all(
        ["three/three.module.js", "view/feed.js", "view/pictures.js"].map((file) => import(`./${file}`)));
    const feed = new Feed(() => ({ key }), 0);
    await new Promise((inside) => (feed.on("inside", inside), feed.open()));
    const [pictures, stage, renderer] = [new Pictures(feed), new three.Scene(), new three.WebGLRenderer()];
    renderer.setSize(2, 2);
    window.corners = () => {
        pictures.hang(stage, new Set());
        renderer.render(stage, new three.OrthographicCamera(-1, 1, 1, -1, -1, 1));
        const [gl, pixels] = [renderer.getContext(), new Uint8Array(16)];
        gl.readPixels(0, 0, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        return [2, 3, 0, 1].map((at) => [..."rgb"].filter((_, part) => pixels[4 * at + part] > 128).join(""));
    };
}"""


def quartered(*colours):
    image = Image.new("RGB", (2, 2))
    image.putdata([tuple(255 * (part in colour) for part in "rgb") for colour in colours])
    image.resize((64, 64), Image.NEAREST).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def test_a_latecomer_sees_the_picture_the_right_way_up_and_then_each_newest(tmp_path, phones):
    with serving(tmp_path, bundle=replace(BUNDLE, plan=replace(BUNDLE.plan, screens=(_SCREEN,)))) as server:
        url = server.first_line["url"]
        with connect(f"{url}#key={server.keys['crew']}") as theater:
            screen = theater.surface("screen")
            screen.show(quartered("r", "g", "b", "rgb"))
            page = phones.open(url + "watch")
            page.evaluate(_WATCH, server.keys["audience"])
            eventually(lambda: page.evaluate("corners()") == ["r", "g", "b", "rgb"])
            for colour in "rgb":
                screen.show(quartered(*colour * 4))
            eventually(lambda: page.evaluate("corners()") == ["b"] * 4)
            screen.show(None)
            eventually(lambda: page.evaluate("corners()") == [""] * 4)
