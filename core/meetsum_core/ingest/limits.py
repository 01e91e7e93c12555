"""How much a file may hold. Each limit is far above a ten-hour meeting."""

from meetsum_core.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_UNZIPPED_BYTES = 128 * 2**20
MAX_CHARACTERS = 64_000_000  # of anything but JSON
MAX_LINES = 1_000_000
MAX_LINE_LENGTH = 12_000_000
MAX_WORDS = 2_000_000
MAX_JSON_VALUES = 20_000_000
MAX_XML_ELEMENTS = 2_000_000
MAX_XML_DEPTH = 200


def check(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        size = f"{limit // 2**20} MB" if unit == "bytes" else f"{limit:,} {unit}"
        raise InputError(f"holds more than the limit of {size}. Split it into shorter meetings.")
