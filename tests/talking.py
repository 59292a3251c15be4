"""A Chromium on a host of its own, whose microphone says a sentence over and over, and ears for its pages."""
# ruff: noqa: E501 (lines of JavaScript)

import subprocess
from contextlib import ExitStack, contextmanager

import numpy as np
from browsing import chromium
from numpy.lib.stride_tricks import sliding_window_view
from virtual_theater.rehearsal.voices import sounds

SENTENCE = "Mama, may I bake a pie? Bob would be happy."
# Keeps whatever the page plays: `direct` came over WebRTC, and `relayed` through the server.
_EARS = """() => {
    window.ears = {direct: [], relayed: []};
    const connect = AudioNode.prototype.connect;
    const ear = (context, way) => {
        const node = context.createScriptProcessor(1024, 1, 1);
        node.onaudioprocess = ({inputBuffer}) => ears[way].push(inputBuffer.getChannelData(0).slice());
        connect.call(node, context.destination);
        return node;
    };
    AudioBufferSourceNode.prototype.connect = function (to) { return connect.call(this, to.ear ??= ear(this.context, "relayed")); };
    const context = new AudioContext({sampleRate: 16000});
    const direct = ear(context, "direct");
    addEventListener("playing", ({target}) => (target.source = context.createMediaStreamSource(target.srcObject)).connect(direct), true);
}"""


def spoken(path):
    subprocess.run(["espeak-ng", "-w", path, SENTENCE], check=True)
    return path


def microphone(wav):
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-audio-capture={wav}"]


@contextmanager
def talking_chromium(host, wav):
    """WebRTC finds only that host's network, and asks it for no names."""
    options = [
        *microphone(wav),
        "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 192.0.2.*",
        "--no-proxy-server",
    ]
    with ExitStack() as cleanup:
        with host.inside():  # a program starts on its parent's network
            phones = cleanup.enter_context(chromium(*options))
        yield phones


def give_ears(page):
    page.evaluate(_EARS)


def loudness(page, way, blocks=8):
    """The peak of the last half second that the page played, or None if it has played less."""
    peak = (
        "([way, n]) => ears[way].length < n ? null : Math.max(...ears[way].slice(-n).map(block => Math.max(...block)))"
    )
    return page.evaluate(peak, [way, blocks])


def paint(page):
    """A test's page counts as painted only when it is told to, like one in a hidden tab."""
    page.evaluate("for (const _ of [1, 2]) for (const draw of wanted.splice(0)) draw(performance.now())")


def switch_on(page):
    page.locator(".open-talk:visible").click()
    page.locator("#microphone").click()
    page.locator("#talk-mute").wait_for()


def envelope(samples, rate):
    """A hundred values a second."""
    edges = (np.arange(int(len(samples) / rate * 100) + 1) * rate / 100).astype(int)
    return np.sqrt(np.add.reduceat(samples[: edges[-1]] ** 2, edges[:-1]) / np.diff(edges))


def likeness(heard, rate, wav):
    """How well a sound's loudness follows the looping file's, in its best second: a busy machine drops samples."""
    part, whole = envelope(heard, rate), envelope(*sounds.decode(wav.read_bytes()))
    ours, theirs = sliding_window_view(part, 100)[::10], sliding_window_view(np.tile(whole, 2), 100)[: len(whole)]
    ours, theirs = (windows[windows.std(axis=1) > 0] for windows in (ours, theirs))
    return np.corrcoef(ours, theirs)[: len(ours), len(ours) :].max()
