import pytest
from hypothesis import HealthCheck, settings
from virtual_theater.benchmarks.networks import namespaces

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
    """Two hosts, joined to each other and to nothing else."""
    if not namespaces.available():
        pytest.skip("network namespaces need root and Debian's tools")
    with namespaces.network("theatre", "phone") as hosts:
        yield hosts.values()
