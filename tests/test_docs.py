import doctest
import re
from pathlib import Path

import pytest

import tictactoe
import tictactoe.lab

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_python_examples_run(page):
    text = page.read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert outcome.attempted > 0 == outcome.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_everything_public_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in tictactoe.__all__ + tictactoe.lab.__all__ if f"`{name}" not in manual] == []
