"""Small classes of English words that change what a sentence claims."""

from meetsum_core.text.function_words import FUNCTION_WORDS, word_set

NEGATIONS = word_set("no not never nor neither none nobody nothing nowhere cannot without") | {
    word for word in FUNCTION_WORDS if word.endswith("n't")
}

CONDITIONS = word_set("""
    if unless when whenever once until till provided providing assuming depending depends pending otherwise
    except only before after whether
""")

_NUMBERS = word_set("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million billion half double triple
""")


def is_number(word: str) -> bool:
    return word.partition("-")[0] in _NUMBERS or any(map(str.isdigit, word))
