async def test_setting_the_language(pseudo_server):
    admin = pseudo_server.admin()
    await admin.slash("settings language")
    await admin.slash("settings language", for_everyone=True)
