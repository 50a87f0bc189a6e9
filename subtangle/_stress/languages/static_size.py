"""How much memory an executable's code and static data take, from its headers.

The judge counts committed memory, and on Windows all of this is committed at the start.
In the formats for `unpack_from`, 14x skips 14 bytes that are not needed.
"""

from struct import unpack_from

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_WINDOWS = b"MZ"
_MACH_O_64 = b"\xcf\xfa\xed\xfe"

_ELF_LOAD = 1  # a kind of segment
_MACH_O_SEGMENT = 0x19  # a kind of command


def static_size(image: bytes) -> int:
    """The size in bytes, for the usual executables of Linux, Windows and macOS, and otherwise 0."""
    if image.startswith(_ELF_64_LITTLE_ENDIAN):
        return _size_on_linux(image)
    if image.startswith(_WINDOWS):
        return _size_on_windows(image)
    if image.startswith(_MACH_O_64):
        return _size_on_macos(image)
    return 0


def _size_on_linux(image: bytes) -> int:
    table, entry_size, segments = unpack_from("<Q14xHH", image, offset=32)
    total = 0
    for segment in range(segments):
        kind, size_in_memory = unpack_from("<I36xQ", image, offset=table + segment * entry_size)
        if kind == _ELF_LOAD:
            total += size_in_memory
    return total


def _size_on_windows(image: bytes) -> int:
    [header] = unpack_from("<I", image, offset=60)
    [size_of_image] = unpack_from("<I", image, offset=header + 80)
    return int(size_of_image)


def _size_on_macos(image: bytes) -> int:
    [commands] = unpack_from("<I", image, offset=16)
    offset = 32  # The first command follows the header.
    total = 0
    for _ in range(commands):
        kind, length, name, size_in_memory = unpack_from("<II16s8xQ", image, offset)
        if kind == _MACH_O_SEGMENT and name.startswith((b"__TEXT", b"__DATA")):
            total += size_in_memory
        offset += length
    return total
