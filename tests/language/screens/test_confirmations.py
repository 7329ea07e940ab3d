from bot.ui.screens import confirmations
from tests.support.languages.proofreading import assert_translated


async def test_forgetting_and_resetting(pseudo_server):
    ann, admin = pseudo_server.player("Ann"), pseudo_server.admin()
    await ann.slash("daily")
    pseudo_server.skip_sent()
    await admin.slash("bank reset", player=ann)
    await admin.press("Yes, reset")
    await admin.slash("settings reset")
    await admin.press("Cancel")
    await ann.slash("forgetme")
    await ann.press("Yes, forget me")


def test_the_rest(pseudo):
    assert_translated(confirmations.ask_to_reset(None, None, 1_000_00, pseudo))
    assert_translated(confirmations.was_reset(0, 500_00, pseudo))
    assert_translated(confirmations.left_table(pseudo))
