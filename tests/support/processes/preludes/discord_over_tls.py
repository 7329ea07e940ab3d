"""Requests go to a TLS server on loopback, at TLS_PORT."""

import os

from discord.http import Route

Route.BASE = f"https://127.0.0.1:{int(os.environ['TLS_PORT'])}/api"
