"""English words that carry grammar or hold the floor. They stand in for the papers' part-of-speech tags."""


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
