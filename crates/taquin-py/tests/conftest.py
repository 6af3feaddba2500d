import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    os.environ["TAQUIN_CACHE"] = str(tmp_path_factory.mktemp("cache"))
