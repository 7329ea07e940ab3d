"""Who gets which language."""

from datetime import date

import pytest

from bot.language import Language, catalogue
from bot.services.servers.settings import ServerSettings
from bot.settings import BadSettings, load_settings
from bot.ui import translator
from bot.ui.pictures.lettering import can_draw
from bot.ui.pictures.words import drawable
from bot.ui.readers import language_for, table_language
from bot.ui.table import message, publisher
from tests.support.simulated.server import buttons_of, text_of
from translating.source import command_tree

CANCEL = 'msgctxt "button"\nmsgid "Cancel"\nmsgstr "{}"\n'
SEAT = 'msgctxt "command"\nmsgid "Give up your seat"\nmsgstr "{}"\n'


@pytest.fixture(autouse=True)
def catalogues(install_catalogue):
    install_catalogue("es", SEAT.format("Deja tu asiento"))
    install_catalogue("pt-BR", CANCEL.format("Cancelar"))
    casino = 'msgctxt "choice"\nmsgid "casino"\nmsgstr "казино"\n'
    install_catalogue("ru", "\n".join([CANCEL.format("Отмена"), SEAT.format("я" * 101), casino]))


@pytest.mark.parametrize(
    ("settings", "locale", "private", "shared"),
    [
        ({}, "ru", "ru", "en"),
        ({}, "es-419", "es", "en"),
        ({"discord_locale": "ru"}, "en-GB", "en", "ru"),
        ({"discord_locale": "ru"}, "sv-SE", "ru", "ru"),
        ({"discord_locale": "sv-SE"}, "zh-TW", "en", "en"),
        ({"discord_locale": "ru", "language": "pt-BR"}, "ru", "ru", "pt-BR"),
        ({"discord_locale": "ru", "language": "en-US"}, "fi", "en", "en"),
        ({"language": "pt-BR", "language_for_everyone": True}, "ru", "pt-BR", "pt-BR"),
        ({"language": "pt-BR", "offered_languages": ("ru",)}, "ru", "ru", "en"),
        ({"discord_locale": "ru", "offered_languages": ()}, "pt-BR", "en", "en"),
    ],
)
def test_who_gets_which(settings, locale, private, shared):
    chosen = (language_for(ServerSettings(**settings), one) for one in (locale, ""))
    assert [language.catalogue.code for language in chosen] == [private, shared]


@pytest.mark.parametrize(
    ("currency", "in_markdown", "plain"),
    [
        ("@everyone", "5\u00a0\\@everyone", "5\u00a0@everyone"),
        ("{0}**", "5\u00a0{0}\\*\\*", "5\u00a0{0}**"),
        ("ريال", *["5\u00a0\u200e\u2068ريال\u2069\u200e"] * 2),
    ],
)
def test_a_servers_currency_stays_text(currency, in_markdown, plain):
    language = language_for(ServerSettings(currency=currency))
    assert (language.money(5_00), language.plain.money(5_00)) == (in_markdown, plain)


async def test_private_replies_follow_each_player_until_the_server_says_otherwise(server):
    async def cancel_labels():
        replies = [(await one.slash("forgetme")).response.message for one in players]
        return [list(buttons_of(reply))[-1] for reply in replies]

    admin = server.admin()
    players = [
        one.speaks(locale)
        for one, locale in zip(server.players(3), ("ru", "en-GB", "fi"), strict=True)
    ]
    assert await cancel_labels() == ["Отмена", "Cancel", "Cancel"]
    assert "**Português (Brasil)**" in text_of(
        await admin.slash("settings language", language="pt-BR")
    )
    assert await cancel_labels() == ["Отмена", "Cancel", "Cancelar"]
    await admin.slash("settings language", for_everyone=True)
    assert await cancel_labels() == ["Cancelar"] * 3


async def test_a_reply_is_in_the_players_language_while_the_database_fails(rig, channel):
    rig.database.fail_step(1)
    asked = await channel.player().speaks("ru").slash("forgetme")
    assert "Отмена" in asked.answers[-1].buttons


async def test_an_amount_is_read_in_the_language_of_whoever_types_it(server):
    ann, admin = server.player("Ann"), server.admin()
    assert "ambiguous" in text_of(await admin.slash("bank set", player=ann, amount="1.000,50"))
    await admin.speaks("pt-BR").slash("bank set", player=ann, amount="1.000,50")
    assert await server.balance(ann) == 1000.5


@pytest.fixture
def drawn_in(monkeypatch):
    """The language of each table that is drawn."""
    codes = []

    def table_page(view, *arguments):
        codes.append(table_language(view).catalogue.code)
        return message.table_page(view, *arguments)

    monkeypatch.setattr(publisher, "table_page", table_page)
    return codes


@pytest.mark.parametrize("chosen", ["auto", "pt-BR"])
async def test_a_timer_keeps_a_shared_tables_language_after_a_restart(server, drawn_in, chosen):
    server.speak("ru")
    await server.admin().slash("settings language", language=chosen)
    server.stack("10 7 6 10")
    await server.player("Ann").speaks("es-ES").slash("bet", amount="100")
    await server.restart()
    drawn_in.clear()
    await server.wait(100)
    assert set(drawn_in) == {"ru" if chosen == "auto" else chosen}


async def test_ones_own_table_is_in_ones_own_language_also_when_read_back(server, drawn_in):
    server.speak("ru")
    server.stack("10 7 6 10")
    ann = server.player("Ann").speaks("pt-BR")
    await ann.slash("blackjack")
    await server.restart()
    await server.admin().slash("bank reset", player=ann)
    assert set(drawn_in) == {"pt-BR"}
    ((state,),) = await server.database.read(lambda tx: tx.run("SELECT state FROM tables"))
    assert '"locale":"pt-BR"' in state


async def registered(offered):
    commands = await translator.translated_commands(command_tree(), offered)
    return {command["name"]: command for command in commands}


async def test_descriptions_and_choices_are_translated_and_names_are_not():
    commands = await registered(None)
    both = dict.fromkeys(("es-ES", "es-419"), "Deja tu asiento")
    assert commands["leave"]["description_localizations"] == both  # The Russian is too long.
    assert commands["leave"]["name_localizations"] == {}
    casino = {"name": "casino", "value": "casino", "name_localizations": {"ru": "казино"}}
    assert casino in commands["join"]["options"][0]["choices"]


async def test_a_language_that_the_host_does_not_offer_is_not_registered():
    commands = await registered(())
    assert commands["leave"]["description_localizations"] == {}
    (language,) = (one for one in commands["settings"]["options"] if one["name"] == "language")
    assert [one["value"] for one in language["options"][0]["choices"]] == ["auto", "en-US"]


async def test_a_command_that_is_too_long_is_registered_in_english(monkeypatch, install_catalogue):
    install_catalogue("es", SEAT.format("x" * 100))
    monkeypatch.setattr(translator, "MAX_COMMAND_LENGTH", 104)
    assert "description_localizations" not in (await registered(None))["leave"]
    monkeypatch.setattr(translator, "MAX_COMMAND_LENGTH", 105)
    assert (await registered(None))["leave"]["description_localizations"]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("", None),
        ("ALL", None),
        ("en", ()),
        ("en-GB", ()),
        ("ru, PT_br", ("pt-BR", "ru")),
        ("['es-419'; 'en']", ("es",)),
    ],
)
def test_the_hosts_languages(tmp_path, text, codes):
    settings = load_settings(
        need_token=False, environ={"LANGUAGES": text}, env_file=tmp_path / "no"
    )
    assert settings.languages == codes


@pytest.mark.parametrize("text", ["russian", "ru,xx", ",", "pt-PT"])
def test_a_language_that_there_is_not_is_refused_with_those_that_there_are(tmp_path, text):
    with pytest.raises(BadSettings, match=r"LANGUAGES must be all, or .* en, es, pt-BR, ru"):
        load_settings(need_token=False, environ={"LANGUAGES": text}, env_file=tmp_path / "no")


@pytest.mark.parametrize(
    ("code", "word", "drawn"),
    [
        ("ru", "КРУПЬЕ", "КРУПЬЕ|1 234 567 $|5 мар. 2026 г."),
        ("fr", "BANQUE", "BANQUE|1 234 567 $|5 mars 2026"),
        ("ja", "ディーラー", "HOUSE|$1,234,567|5 Mar 2026"),
    ],
)
def test_a_picture_has_english_where_the_font_lacks_letters(install_catalogue, code, word, drawn):
    install_catalogue(code, f'msgid "HOUSE"\nmsgstr "{word}"\n')
    language = drawable(Language(catalogue.load(code)))
    day = language.date(date(2026, 3, 5), year=True)
    text = "|".join([language.say("HOUSE"), language.money(1_234_567_00), day])
    assert can_draw(text)
    assert text.replace("\u00a0", " ") == drawn


@pytest.mark.parametrize(("currency", "drawn"), [("🪙", "5"), ("€", "€5"), ("*", "5\u00a0*")])
def test_a_picture_has_a_currency_unescaped_or_not_at_all(currency, drawn):
    assert drawable(language_for(ServerSettings(currency=currency))).money(5_00) == drawn
