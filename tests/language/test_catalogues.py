"""The project's own catalogues, and the checks that they must pass."""

import pytest

from bot.language import locales
from bot.language.entries import COMMAND
from bot.ui.translator import texts_in
from translating import checks, files, source


@pytest.mark.parametrize("code", locales.installed())
def test_a_catalogue_has_no_fault(code):
    assert list(checks.faults_in(locales.path_of(code))) == []


async def test_no_command_is_too_long_with_its_translations():
    assert list(await checks.overlong_commands()) == []


def test_the_template_matches_the_source():
    wanted = files.template_text(files.template_of(source.all_texts()))
    if files.TEMPLATE.read_text(encoding="utf-8") != wanted:
        pytest.fail("The template is out of date: run `make translations`.")


def entry(english, translation, context=""):
    place = f'msgctxt "{context}"\n' if context else ""
    return f'{place}msgid "{english}"\nmsgstr "{translation}"\n'


def days(*forms):
    lines = (f'msgstr[{index}] "{form}"\n' for index, form in enumerate(forms))
    return f'msgid "{{count}} day"\nmsgid_plural "{{count}} days"\n{"".join(lines)}'


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (entry("Hi {name}", "Привет"), "'Hi {name}' lacks the placeholder {name}"),
        (entry("Hi", "Привет {name}"), "'Hi' has an unknown placeholder, {name}"),
        (entry("Hi", "Привет {имя}"), "'Hi' has a brace"),
        (days("{count} день", "{count} дня"), "'{count} day' plural form 2 is empty"),
        (days("день", "{count} дня", "{count} дней"), "form 0 lacks the placeholder {count}"),
        (entry("Use /join.", "Введите /войти."), "lacks /join, which is never translated"),
        (entry("Use `/bank set`.", "`/bank задать`"), "lacks `/bank set`"),
        (entry("Hi", "Привет @everyone"), "has @everyone, which the English does not"),
        (entry("**Hi**", "**Привет*"), "has other Markdown"),
        (entry("-# Hi", "Привет"), "has other Markdown"),
        (entry("Hit", "я" * 81, "button"), "'Hit' has 81 characters, and there is room for 80"),
        (entry("Hit", "я" * 81, "button: a move"), "there is room for 80"),
        (entry("Take a seat", "я" * 101, "command"), "there is room for 100"),
        (entry("Your bet", "я" * 46, "form"), "there is room for 45"),
        (entry("Hi", "я" * 2000), "has 2000 characters"),
        (
            f"{entry('Join', 'Сесть', 'button')}\n{entry('Press **Join**.', 'Жмите **Войти**.')}",
            "does not call the button by its label, **Сесть**",
        ),
        ("Oops\n", "ru.po cannot be read: line 14: Oops"),
    ],
)
def test_a_fault_is_named_with_its_entry(install_catalogue, entries, fault):
    faults = list(checks.faults_in(install_catalogue("ru", entries)))
    assert any(fault in one and one.startswith("ru.po") for one in faults), faults


@pytest.mark.parametrize(
    ("code", "entries"),
    [
        ("de", days("Ein Tag", "{count} Tage")),
        ("ja", days("{count}日")),
        ("ja", entry("Use /join.", "席に着くには/joinを使います。")),
        ("pt-BR", entry("You or they: **{a}**, {b}", "{b}: você/ele, **{a}**")),
        ("ru", entry("A sentence that the source has lost", "Нет")),
        ("ru", entry("Hi {name}", "")),
    ],
)
def test_what_is_no_fault(install_catalogue, code, entries):
    assert list(checks.faults_in(install_catalogue(code, entries))) == []


def lengthy_commands():
    tree = source.command_tree()
    keys = {key for one in tree.get_commands() for key, _ in texts_in(one.to_dict(tree))}
    return "\n".join(
        entry(english, english.ljust(100, "я"), COMMAND)
        for place, english in keys
        if place == COMMAND
    )


async def test_a_command_that_is_too_long_is_named(install_catalogue, monkeypatch):
    monkeypatch.setattr(checks, "MAX_COMMAND_LENGTH", 3_500)
    assert list(await checks.overlong_commands()) == []
    install_catalogue("ru", lengthy_commands())
    assert "/settings has" in "".join(await checks.overlong_commands())


CODE = """
TITLE = Phrase("Hands", context="title")

def page(language):
    # Translators: The house,
    # not a player.
    language.say("It has {total}." if bust else "It waits.", total=22)
    language.say(TITLE)
    language.label("Double")
    language.plural("{count} day", "{count} days", 2)
"""


def test_sentences_are_found_with_their_context_and_notes():
    found = {(one.context, one.english, one.note) for one in source.texts_in_code(CODE, "a.py")}
    assert found == {
        ("title", ("Hands",), ""),
        ("", ("It has {total}.",), "The house, not a player."),
        ("", ("It waits.",), "The house, not a player."),
        ("button", ("Double",), ""),
        ("", ("{count} day", "{count} days"), ""),
    }


@pytest.mark.parametrize(
    "code",
    [
        'language.say(f"Hi {name}")',
        'language.say("Hi " + name)',
        "language.label(name)",
        'language.say("Hi {name}")',
        'language.say("{cents:,}", cents=1)',
        'language.plural("{name} wins", "They win", 2, name="")',
    ],
)
def test_a_sentence_that_cannot_be_translated_is_refused_with_its_line(code):
    with pytest.raises(source.BadSource, match=r"a\.py, line 2"):
        list(source.texts_in_code(f"\n{code}", "a.py"))


def test_an_update_keeps_translations_and_a_changed_sentence_only_falls_back(install_catalogue):
    def template(*sentences):
        return files.template_of(source.Text("", (one,), "a.py") for one in sentences)

    path = install_catalogue(
        "ru", f"{entry('50% of it', '50% от')}\n{entry('You win.', 'Победа.')}"
    )
    assert checks.coverage(path, template("You win.", "50% of it")) == 2
    changed = template("You win!", "50% of it")
    files.update(path, changed)
    once = path.read_text(encoding="utf-8")
    assert once == (
        f"{files.new_header('ru')}\n\n#: a.py\n{entry('50% of it', '50% от')}\n"
        f"#: a.py\n#, fuzzy\n{entry('You win!', 'Победа.')}"
    )
    assert (checks.coverage(path, changed), list(checks.faults_in(path))) == (1, [])
    files.update(path, changed)
    assert path.read_text(encoding="utf-8") == once
