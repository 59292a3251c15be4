"""The server's OSC driver with no clock and no sockets, for senders at addresses that this computer does not have."""

from dataclasses import replace

from serving import BUNDLE
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.rehearsal.admission.stage_door import StageDoor
from virtual_theater.rehearsal.server.osc.intake import Intake
from virtual_theater.rehearsal.server.osc.peers import Peer
from virtual_theater.rehearsal.walkers.devices import Devices
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.controls import Controls

HERE, PHONE, OTHER = "127.0.0.1", "192.0.2.2", "192.0.2.3"


class Receiving:
    def __init__(self, bundle=BUNDLE, **controls):
        self.world = World(replace(bundle, controls=Controls(**controls)))
        self.door = StageDoor(Keys("play"))
        self.intake = Intake(self.world, self.door, Devices(self.world))
        self.replies, self._peers = [], {}
        self.step()

    def send_packet(self, host, packet, port=9000):
        def reply(packet, to):
            self.replies += [(host, to, message.address, *message.values) for message in osc.decode(packet)]

        self.intake.receive(packet, self._peers.setdefault((host, port), Peer(host, host, 50000, port, reply)))

    def send(self, host, address, *values):
        self.send_packet(host, osc.encode(address, *values))

    def step(self, count=1):
        for _ in range(count):
            self.intake.settle()
            self.world.step()
            self.intake.replies.publish()

    def commands(self):
        self.step()
        events, self.world.events = self.world.events, []
        return [(event.role, event.verb, *event.args) for event in events if event.source == "performer"]
