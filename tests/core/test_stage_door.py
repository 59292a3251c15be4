import select
import socket
from contextlib import ExitStack, closing

import pytest
from serving import eventually, serving
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.admission import stage_door
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.rehearsal.admission.stage_door import StageDoor

pytestmark = pytest.mark.once


def test_keys_last_until_revoked_and_differ_by_production(settings_folder):
    keys = Keys("../one")
    before = [keys.director, keys.company, keys.role("ann"), keys.role("bob"), Keys("two").company]
    assert len(set(before)) == 5
    assert Keys("../one").role("ann") == before[2]
    keys.renew()
    assert Keys("../one").company == keys.company != before[1]
    assert [file.stat().st_mode & 0o077 for file in (settings_folder / "secrets").iterdir()] == [0, 0]


def test_a_secret_that_was_wiped_gives_no_keys_that_others_could_work_out(settings_folder):
    Keys("play")
    (file,) = (settings_folder / "secrets").iterdir()
    found = set()
    for wiped in (b"", b"", bytes(32), bytes(32)):
        file.write_bytes(wiped)
        found.add(Keys("play").director)
    assert len(found) == 4 and Keys("play").director in found


def test_the_company_key_claims_only_a_free_role_and_admissions_expire():
    door = StageDoor(Keys("play"))
    assert door.join("phone a", "ann", door.keys.company.upper(), 0)
    assert not door.join("phone b", "ann", door.keys.company, 0)
    assert not door.join("phone b", "ann", door.keys.role("bob"), 0)
    assert door.join("phone b", "ann", door.keys.role("ann"), 0)
    assert not door.may_drive("phone a", "ann")
    assert door.expire(stage_door.ADMISSION_SECONDS - 1) == []
    assert door.expire(stage_door.ADMISSION_SECONDS + 1) == ["ann"]


def test_a_flood_fills_no_queue_and_uses_no_one_elses_quota():
    door = StageDoor(Keys("play"))
    door.admit("loud", "ann", 0)
    door.admit("quiet", "bob", 0)
    for number in range(5000):
        door.knock(f"stranger {number}", "ann", 1)
    assert len(door.waiting) == stage_door.LONGEST_QUEUE
    assert sum(door.hears("guesser", 1) for _ in range(5000)) == 2 * stage_door.STRANGER_QUOTA
    assert sum(door.hears("loud", 1) for _ in range(5000)) == 2 * stage_door.ROLE_QUOTA
    assert door.hears("quiet", 1)


def test_a_phone_does_nothing_until_invited_and_then_admitted(tmp_path, theatre_and_phone):
    theatre, phone = theatre_and_phone
    with serving(tmp_path, prefix=theatre.prefix) as server, ExitStack() as cleanup:
        with phone.inside():
            app = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        with theatre.inside():
            link = cleanup.enter_context(closing(server.link()))

        def statuses():
            return eventually(lambda: [news for news in link.poll() if news["type"] == "status"])

        def settled():
            """The status once all that was sent has been dealt with, by the server's own clock."""
            link.poll()
            return [statuses() for _ in range(3)][-1][-1]

        def direct(**request):
            link.send(request)
            return settled()

        def send(*messages):
            for address, *values in messages:
                app.sendto(osc.encode(f"/theater/{address}", *values), (theatre.address, server.port))
            settled()
            replies = []
            while select.select([app], [], [], 0)[0]:
                replies += osc.decode(app.recv(4096))
            return [reply.values[0] for reply in replies if "/feedback/" not in reply.address]

        assert send(["ann/join", server.keys["company"]], ["ann/say", "uninvited"]) == []
        assert direct(type="invite", open=True)["addresses"] == ["192.0.2.1"]
        assert send(["ann/say", "keyless"], ["ann/join", "a guess"], ["nobody/stand"], ["go"], ["ann/x"]) == []
        assert direct(type="dismiss", role="ann")["waiting"] == {"192.0.2.2": "ann"}
        assert direct(type="admit", sender="192.0.2.2", role="ann")["admitted"] == {"ann": "192.0.2.2"}
        refusals = send(["ann/say", "admitted"], ["mrs_hale/say", "not mine"], ["freeze"])
        assert ["does not hold" in refusals[0], "director's key" in refusals[1]] == [True, True]
        assert send(["mrs_hale/join", server.keys["company"]], ["mrs_hale/say", "by key"]) == []
        direct(type="revoke")
        assert send(["ann/join", server.keys["roles"]["ann"]], ["ann/say", "revoked"]) == []
        assert server.stop() == [("ann", "say", "admitted"), ("mrs_hale", "say", "by key")]
