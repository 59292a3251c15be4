import json
import subprocess
import sys

from serving import serving
from virtual_theater.rehearsal import stage_door
from virtual_theater.rehearsal.keys import Keys
from virtual_theater.rehearsal.stage_door import StageDoor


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


PHONE = """
import json, socket, sys
from pythonosc.osc_message import OscMessage
from pythonosc.udp_client import SimpleUDPClient
phone = SimpleUDPClient("192.0.2.1", int(sys.argv[1]))
for address, *values in json.loads(sys.argv[2]):
    phone.send_message("/theater/" + address, values)
while reply := phone.receive(0.3):
    if "/feedback/" not in OscMessage(reply).address:
        print(OscMessage(reply).params[0])
"""
DIRECTOR = """
import json, sys, time
from virtual_theater.rehearsal.link import Link
link = Link("127.0.0.1", int(sys.argv[1]), sys.argv[2])
link.poll()
link.send(json.loads(sys.argv[3]))
reports, deadline = [], time.monotonic() + 15
while len(reports) < 3 and time.monotonic() < deadline:
    time.sleep(0.02)
    reports += [news for news in link.poll() if news["type"] == "status"]
print(json.dumps(reports[-1]))
"""


def test_a_phone_does_nothing_until_invited_and_then_admitted(tmp_path, theatre_and_phone):
    theatre, phone = theatre_and_phone
    with serving(tmp_path, prefix=theatre) as server:

        def send(*messages):
            command = [*phone, sys.executable, "-c", PHONE, str(server.port), json.dumps(messages)]
            return subprocess.check_output(command, text=True).splitlines()

        def direct(**request):
            arguments = [str(server.first_line["http_port"]), server.keys["director"], json.dumps(request)]
            return json.loads(subprocess.check_output([*theatre, sys.executable, "-c", DIRECTOR, *arguments]))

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
