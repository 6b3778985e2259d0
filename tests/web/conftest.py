import httpx
import pytest

from support.browser import browser, server, visit

__all__ = ["browser", "server", "visit"]


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as client:
        yield client
