"""Classes of English words. The function words stand in for the papers' part-of-speech tags."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS = word_set("uh um uhm umm er erm eh ah ahh hm hmm hmmm mm mmm mhm huh ooh oh")

BACKCHANNELS = FILLERS | word_set(
    "yeah yep yup yes ok okay kay right alright sure no nope nah wow cool oops whoa aha ha hey hi hello bye"
)

FUNCTION_WORDS = BACKCHANNELS | word_set("""
    a an the this that these those some any each every either neither both all another other others such
    much many more most few fewer less least several enough own same none one ones
    i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it its
    itself we us our ours ourselves they them em their theirs themselves who whom whose which what whatever
    whoever whichever someone somebody something somewhere somehow anyone anybody anything anywhere anyway
    everyone everybody everything everywhere nobody nothing nowhere
    am is are was were be been being do does did doing done have has had having
    can cannot could may might must shall should will would ought gonna wanna gotta kinda sorta dunno
    i'm i've i'll i'd you're you've you'll you'd he's he'll he'd she's she'll she'd it's it'll it'd we're
    we've we'll we'd they're they've they'll they'd that's that'll that'd there's there're there'll here's
    what's who's where's how's let's isn't aren't wasn't weren't don't doesn't didn't haven't hasn't hadn't
    can't couldn't won't wouldn't shouldn't mustn't ain't would've could've should've might've y'all
    about above across after against along among around as at before behind below beside besides between
    beyond by despite down during except for from in inside into like near of off on onto out outside over
    per since than through throughout till til to toward towards under until up upon versus via with
    within without
    and or but nor so yet if unless because cause although though while whereas whether then therefore thus
    however otherwise instead
    not never here there where when why how now again also too very just only even still already quite
    rather really actually basically maybe perhaps probably well else ever always often sometimes almost
""")

SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBERS = frozenset(SMALL_NUMBERS) - {"one"} | word_set("""
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety hundred thousand million billion half
""")
# Content words that name no subject.
VAGUE = _NUMBERS | word_set("""
    thing things stuff lot lots bit bits kind kinds sort sorts way ways guy guys folks couple bunch
    thank thanks please sorry welcome sir ma'am gosh god dude yay blah etc cetera inaudible crosstalk laughter
    applause think thinks thinking thought know knows knew mean means guess say says said saying see seems
    go goes going went get gets got getting want wants wanted need needs make makes made take takes
    come comes coming put look looks looking talk talks talking talked let try trying tell give regarding
    good great nice fine bad better best little able different interesting important whole awesome
    next last first second third today tomorrow yesterday tonight moment fact sense dot slash percent
""")
# Every meeting has these. They tell something only in a phrase, such as "cycle time" or "open day".
WEAK = word_set("""
    time times minute minutes hour hours day days week weeks month months year years morning afternoon evening
    dollar dollars bucks number numbers people person meeting meetings discussion discussions discuss
    discussed conversation conversations question questions answer answers topic topics item items
    example examples idea ideas point points part parts place course work works working big real new use
    ask asked asking
""")

_NEGATED_VERBS = frozenset(word for word in FUNCTION_WORDS if word.endswith("n't"))
# These change what a sentence claims.
NEGATIONS = _NEGATED_VERBS | word_set("no not never nor neither none nobody nothing nowhere cannot without")
CONDITIONS = word_set("""
    if unless when whenever once until till provided providing assuming depending depends pending otherwise
    except only before after whether
""")


def is_number(word: str) -> bool:
    first = word.partition("-")[0]
    return first in _NUMBERS or first in ("one", "double", "triple") or any(map(str.isdigit, word))


def acronyms(text: str) -> set[str]:
    """In lower case, the words that only their capitals tell from function words: IT, US, WHO."""
    words = {word.lower() for word in re.findall(r"\b[A-Z]{2,3}\b", text)} & FUNCTION_WORDS
    is_shouted = text.isupper() and len(text.split()) > 1
    return set() if is_shouted else words - {"ok", "and", "or", "not"}
