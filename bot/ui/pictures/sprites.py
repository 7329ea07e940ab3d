"""Artwork made ready for the canvas, and the bounded caches that keep it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from PIL import Image

from bot.ui.pictures.palette import OPAQUE, Colour, Pixels, index_of, nearest

Sprite = NDArray[np.uint16]
"""Rows of pixels, each with its opacity in the high byte and its palette index in the low."""

_ENTRY_BYTES = 600  # The key, the array's header and the dictionary's slot.
_OPACITY = (np.rint(np.arange(256) * OPAQUE / 255) * 256).astype(np.uint16)

Arguments = ParamSpec("Arguments")
Array = TypeVar("Array", bound=NDArray[Any])


def from_image(image: Image.Image) -> Sprite:
    return _OPACITY.take(np.asarray(image.getchannel("A"))) | nearest(image)


def from_mask(mask: Image.Image | Pixels, colour: Colour) -> Sprite:
    """One colour, as opaque as the mask is bright."""
    return (_OPACITY | np.uint16(index_of(colour))).take(np.asarray(mask))


class ArrayCache:
    """Memoises functions that return arrays, dropping the least recently used past a size."""

    def __init__(self, limit_bytes: int) -> None:
        self._arrays: LRUCache[Hashable, Any] = LRUCache(
            limit_bytes, getsizeof=lambda array: array.nbytes + _ENTRY_BYTES
        )

    def __call__(self, make: Callable[Arguments, Array]) -> Callable[Arguments, Array]:
        @wraps(make)
        def recall(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Array:
            key = (make, args, *kwargs.items())
            try:
                array: Array = self._arrays[key]
            except KeyError:
                array = self._arrays[key] = make(*args, **kwargs)
                array.flags.writeable = False
            return array

        return recall


cached = ArrayCache(10_000_000)
cached_text = ArrayCache(4_000_000)
"""Apart from the artwork, which an endless stream of names and amounts would push out."""
