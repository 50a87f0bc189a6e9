"""Words for what is wrong with judge text. Only a failure imports this."""

import codecs
import unicodedata

from subtangle._core import compiled
from subtangle._wording import quote

USUAL_CAUSES = "the usual causes are a wrong count in a header and a missing first line with t"

_CONTROL_PICTURES = 0x2400  # Control characters have no names, but their pictures do.
_REPLACEMENT = "\ufffd"  # what a decoder puts for bytes that it cannot read


def place_in_case(held: int, length: int, rows: int, columns: int) -> str:
    """The name of the number that follows `held` others in a case with this header."""
    if held < length:
        return f"value {held + 1} of {length} in the sequence"
    row, column = divmod(held - length, columns)
    return f"row {row + 1}, column {column + 1} of the {rows} x {columns} matrix"


def bad_number(token: bytes) -> str:
    """What is wrong with a token that the core refused."""
    advice = "name an encoding with --encoding (Windows PowerShell's > writes utf-16)"
    if stray := stray_in(token, advice):
        return stray
    without_sign = token[1:] if token.startswith((b"+", b"-")) else token
    if not without_sign.isdigit():
        return f"{quote(token)}, which is not an integer"
    if len(token) > compiled.NumberReader.longest_token:
        return (
            f"{quote(token)}, which is out of range: "
            f"a number has at most {compiled.NumberReader.longest_token} characters"
        )
    return f"{quote(token)}, which is out of range: numbers run from {-(2**31)} to {2**31 - 1}"


def stray_in(token: bytes, advice_on_encodings: str) -> str | None:
    """Words for a token that is not printable ASCII, or None if it is.

    They name the first stray character, or say that the token is no text at all.
    """
    # The token may have been cut in the middle of a character, so its end is not final.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(token)
    stray = next((char for char in text if not " " <= char <= "~"), None)
    if stray is None and token.isascii():
        return None
    # Here the lack of a stray means that the token ends in half of a character. A NUL does decode,
    # but no editor types one, and UTF-16 and binary files are full of them.
    if stray is None or _REPLACEMENT in text or "\0" in text:
        return (
            f"{quote(token)}, which is not UTF-8 text; the file may be compressed or in another "
            f"encoding: {advice_on_encodings}"
        )
    return f"{quote(token)}, which has the character {_name_of(stray)}; remove or retype it"


def _name_of(char: str) -> str:
    """Such as "U+00E9 LATIN SMALL LETTER E WITH ACUTE" or "U+001A SUBSTITUTE (Ctrl-Z)"."""
    if char < " ":
        picture = unicodedata.name(chr(_CONTROL_PICTURES + ord(char)))
        key = chr(ord("@") + ord(char))
        name = f"{picture.removeprefix('SYMBOL FOR ')} (Ctrl-{key})"
    else:
        name = unicodedata.name(char, "")
    return f"U+{ord(char):04X} {name}".rstrip()
