import pytest

from bot.language import catalogue, locales
from bot.services.servers.settings import ServerSettings
from bot.ui import readers, translator
from tests.support.languages import pseudo as pseudo_language
from tests.support.languages.walking import walked_in_pseudo
from translating import files


def _forget_catalogues():
    for cached in (locales.installed, catalogue.load, readers._first_offered, translator._texts):
        cached.cache_clear()


@pytest.fixture
def install_catalogue(tmp_path, monkeypatch):
    """Takes the project's catalogues away. Call it with a code and the entries of a .po file."""
    folder = tmp_path / "catalogues"
    folder.mkdir()

    def install(code, entries="", *, header=True):
        text = f"{files.new_header(code)}\n\n{entries}" if header else entries
        locales.path_of(code).write_text(text, encoding="utf-8")
        _forget_catalogues()
        return locales.path_of(code)

    monkeypatch.setattr(locales, "FOLDER", folder)
    _forget_catalogues()
    yield install
    _forget_catalogues()


@pytest.fixture
def pseudo(install_catalogue):
    """The pseudo-language, to hand to a screen."""
    install_catalogue(pseudo_language.LOCALE, pseudo_language.po_text(), header=False)
    settings = ServerSettings(currency=pseudo_language.CURRENCY)
    return readers.language_for(settings, pseudo_language.LOCALE)


@pytest.fixture
async def pseudo_server(pseudo, sqlite_url, monkeypatch):
    """Like `server`, with pictures. The test fails for anything sent that is not translated."""
    async with walked_in_pseudo(sqlite_url, monkeypatch) as server:
        yield server
