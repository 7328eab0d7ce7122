import pytest

from tictactoe.site.build import built_site


@pytest.fixture(scope="session")
def site():
    """The built site, so that a feature that trimming has broken cannot pass unseen."""
    return built_site()
