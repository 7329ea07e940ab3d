"""What the bot does, with no Discord in it. The modules at this level are shared by all."""
