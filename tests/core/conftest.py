import os
import shutil
import subprocess

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def theatre_and_phone():
    """Two network namespaces, joined to each other and to nothing else."""
    if not shutil.which("ip") or os.geteuid():
        pytest.skip("network namespaces need root and iproute2")
    theatre, phone = (f"theater-{os.getpid()}-{name}" for name in ("stage", "phone"))
    setup = f"""
        ip netns add {theatre}; ip netns add {phone}
        ip -n {theatre} link add wire type veth peer wire netns {phone}
        ip -n {theatre} address add 192.0.2.1/24 dev wire; ip -n {phone} address add 192.0.2.2/24 dev wire
        ip -n {theatre} link set lo up; ip -n {theatre} link set wire up; ip -n {phone} link set wire up
    """
    try:
        subprocess.run(["sh", "-ec", setup], check=True)
        yield [["ip", "netns", "exec", name] for name in (theatre, phone)]
    finally:
        for name in (theatre, phone):
            subprocess.run(["ip", "netns", "delete", name], check=False)
