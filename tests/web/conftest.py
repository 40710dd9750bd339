import threading

import pytest

from neo4j_er.web import ReviewServer
from tests.reviewing import doubtful


@pytest.fixture
def filled(driver, tenant):
    return doubtful(driver, tenant)


@pytest.fixture
def er(filled):
    return filled[0]


@pytest.fixture
def ids(filled):
    return filled[1]


@pytest.fixture
def url(er):
    """The link to a running page."""
    server = ReviewServer(er, actor="ana")
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server.url
    server.stop()
    thread.join()
