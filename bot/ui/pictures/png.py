"""A palette PNG. Pillow's encoder takes six times as long as ISA-L, for a file of the same size."""

import struct

import numpy as np

from bot.ui.pictures.palette import PALETTE, Pixels

try:
    from isal import isal_zlib as zlib
except ImportError:  # It is not installed on systems that it may have no wheel for.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def encode(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    rows = np.zeros((height, width + 1), np.uint8)  # Each begins with its filter: 0, for none.
    rows[:, 1:] = pixels
    chunks = (
        (b"IHDR", struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR)),
        (b"PLTE", PALETTE),
        (b"IDAT", zlib.compress(rows.data, level=1)),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks
    )
