"""Turns the corpora's tokenized text into text as people write it."""

import re

# The text is tokenized, and marks what is not speech.
_MARKER = re.compile(r"\{(?:disfmarker|vocalsound|nonvocalsound|pause|comment|gap)\}|@reject@|@")
_SPELLED_OUT = re.compile(r"(?<=\b[A-Z])_|(?<=_[A-Z])_")  # AMI's T_V_
_HUMAN = (
    (r" ' (?=clock\b)", "'"),
    (r" (?=(?:'(?i:s|re|m|ll|ve|d)|n't)\b)", ""),
    (r" - ", "-"),
    (r'" ([^"\n]*?) "', r'"\1"'),
    (r" (?=[.,?!;:—]+(?:[\s\"]|$))", ""),
    (r"([,—])[,—]+", r"\1"),
    (r",(?=[.?!])", ""),
    (r"\n[.,?!;:— ]+", "\n"),
)
_LETTERS = re.compile(r"(?<![\w'])[A-Za-z]\.(?: [A-Za-z]\.)*")  # the recognizers' t. i.


def human_spelling(texts: list[str]) -> list[str]:
    """`we 're done .` becomes `we're done.`; a dash stands where a speaker broke off."""
    # One pass over the whole meeting is many times quicker than one for each dialogue act.
    text = "\n".join(["", *texts]).replace("{disfmarker}", "—")
    text = _without_markers(_SPELLED_OUT.sub("", text) if "_" in text else text)
    for pattern, replacement in _HUMAN:
        text = re.sub(pattern, replacement, text)
    return text.split("\n")[1:]


def asr_spelling(text: str) -> str:
    text = _without_markers(text.replace('"', "").replace("_", " "))
    return _LETTERS.sub(lambda letters: letters[0].replace(".", "").replace(" ", "").upper(), text)


def _without_markers(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in _MARKER.sub("", text).split("\n"))
