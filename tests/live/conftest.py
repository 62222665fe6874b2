import pytest

from tests.rig.teacher import Phone


@pytest.fixture
def join():
    phones = []
    yield lambda link: phones.append(Phone(link)) or phones[-1]
    for phone in phones:
        phone.close()
