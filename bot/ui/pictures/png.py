"""A palette PNG. Pillow's encoder takes six times as long as ISA-L, for a file of the same size."""

import struct

import numpy as np
from isal import isal_zlib

from bot.ui.pictures.palette import PALETTE, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def encode(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    rows = np.zeros((height, width + 1), np.uint8)  # Each begins with its filter: 0, for none.
    rows[:, 1:] = pixels
    chunks = (
        (b"IHDR", struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR)),
        (b"PLTE", PALETTE),
        (b"IDAT", isal_zlib.compress(rows.data, level=1)),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
        for kind, data in chunks
    )
