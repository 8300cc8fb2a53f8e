"""Reads the word list inside a Tesseract `.traineddata` file."""

import struct
from collections.abc import Iterator
from pathlib import Path

WORD_GRAPH, CHARACTER_SET = 19, 21
LAST_EDGE, ENDS_WORD, FLAG_BITS = 1, 4, 3


def traineddata_words(path: Path) -> list[str]:
    content = path.read_bytes()
    (parts,) = struct.unpack_from("<i", content)
    offsets = struct.unpack_from(f"<{parts}q", content, 4)
    _, size, count = struct.unpack_from("<hii", content, offsets[WORD_GRAPH])
    edges = struct.unpack_from(f"<{count}Q", content, offsets[WORD_GRAPH] + struct.calcsize("<hii"))
    lines = content[offsets[CHARACTER_SET] :].split(b"\n", size + 1)[1:-1]
    characters = [line.split(b" ")[0].decode() for line in lines]
    letter_bits = size.bit_length()

    def words(prefix: str, edge: int) -> Iterator[str]:
        flags = 0
        while not flags & LAST_EDGE:
            flags, letter = divmod(edges[edge], 1 << letter_bits)
            word = prefix + characters[letter]
            if flags & ENDS_WORD:
                yield word
            if flags >> FLAG_BITS:
                yield from words(word, flags >> FLAG_BITS)
            edge += 1

    return list(words("", 0))
