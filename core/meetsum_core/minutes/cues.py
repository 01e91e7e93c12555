"""How people announce a decision, take on a task or raise a problem, in any field.

The patterns are written for `Wording`. Their points are set by judgement, not fitted, and add up: 3 is
explicit, 2 is likely in a working meeting, and 1 only supports other evidence.
"""

from typing import NamedTuple

import numpy as np

from meetsum_core.arrays import Bools, Floats
from meetsum_core.minutes.vocabulary import (
    CHOOSE,
    DATE,
    FAULTY,
    MEASURE,
    NO_ACTION,
    TALK,
    TASK,
    TROUBLE,
    WILL,
    any_of,
)
from meetsum_core.minutes.wording import Wording
from meetsum_core.text.document import Document

LIKELY, EXPLICIT = 2, 3


class Cue(NamedTuple):
    pattern: str
    decisions: float = 0
    actions: float = 0
    problems: float = 0


_FEW = r"(?:\w+ ){0,4}?"
_LEAD = any_of("okay all_right right so then well yeah yes fine good great and but no now")
_OPENING = rf"\n (?:{_LEAD} ){{0,4}}"
_CLOSING = rf"\n (?:{_LEAD} ){{0,3}}(?:okay|all right|then|fine|good|great|agreed) (?:{_LEAD} ){{0,2}}"
_FIRST = any_of("go_ahead_and try_to try_and make_sure_(?:to|i|we) be_sure_to go_and then still now all")
_AHEAD = f"(?:{_FIRST} )?"
_SETTLED = any_of("decided agreed settled approved adopted confirmed final resolved signed_off")
_VOTED = any_of("adopted approved passed confirmed denied rejected tabled defeated")
_WORK = f"(?:(?!{TALK} )|{TASK} )"


def _either(*patterns: str) -> str:
    """Whole words: the space after them is left for the next match."""
    return f" (?:{'|'.join(patterns)})(?= )"


CUES = {
    "settled": Cue(
        _either(
            f"(?:that|it|this) (?:is|has been) (?:all |now )?{_SETTLED}(?! (?:to|not|by) )",
            "(?:we|everyone|everybody) (?:are|is) (?:all )?(?:agreed|in agreement)",
            r"(?:the|our|my|final) (?:decision|consensus|verdict) (?:\w+ )?is",
            "that settles|we have (?:an? |reached )?(?:consensus|agreement)",
        ),
        decisions=3.5,
    ),
    "labelled decision": Cue(rf"{_OPENING}(?:decision|decided|agreed) \w+ \w+ \w", decisions=2.5),
    "vote": Cue(
        _either(
            rf"{MEASURE} {_FEW}(?:carries|carried|passes|(?:is|are|has been) (?:\w+ly )?{_VOTED})",
            f"motion (?:{_VOTED}|fails|failed)|ayes have it",
            f"(?:passes|carries|{_VOTED}) unanimously|so ordered",
        ),
        decisions=4,
    ),
    "motion": Cue(
        _either(
            "i (?:would like to |will )?(?:move (?:to|that|we|for|approval|adoption)|make a motion)",
            r"motion (?:is )?to|(?:resolution|ordinance|bill) (?:\w+ ){0,3}?(?:\w+ing|to)|item \w+ is",
        ),
        decisions=0.5,
    ),
    "formality": Cue(f" (?:agenda|minutes|calendar) {_FEW}{_VOTED} ", decisions=-1),
    "have decided": Cue(
        _either(
            r"we (?:have )?(?:\w+ ){0,3}?(?:decided|agreed|settled on|chosen|opted|concluded)",
            "i have decided|we all agree|(?:everyone|everybody) agree[sd]",
        ),
        decisions=2.25,
    ),
    "choose": Cue(
        f" (?:we (?:{WILL} |are )?|let us ){_AHEAD}(?:{CHOOSE}|(?:going|sticking) (?:with|for)) ",
        decisions=1.25,
    ),
    "let us": Cue(f" let us (?:not )?{_AHEAD}(?!{TALK} |{_FIRST} |\n)", decisions=1.75),
    "we will": Cue(f" we {WILL} {_AHEAD}(?!{TALK} |\n)", decisions=1, actions=0.5),
    "we will not": Cue(f" we (?:will not|are not going to) (?!{TALK} |get |\n)", decisions=1.75),
    "the plan is": Cue(_either("(?:the|our|new) plan is (?:now )?(?:to|that|we)|from now on"), decisions=2),
    "so we": Cue(rf"{_OPENING}we (?!{TALK} |{NO_ACTION} )\w", decisions=1),
    "summing up": Cue(
        rf"{_CLOSING}(?!(?:{_LEAD}|i|you|thanks?|what|how|who|any\w*|next|let me) )(?:\w+ ){{5}}", decisions=1
    ),
    "it shall be": Cue(
        _either(
            f"(?:it|that|this|they) (?:{WILL}|should|has to|needs to|must) (?:be|have)|we want|we are aiming"
        ),
        decisions=0.5,
    ),
    "we": Cue(_either("we|our|us"), decisions=0.25),
    "proposal": Cue(
        _either("we (?:should|ought to|could|might want)|i (?:suggest|propose|recommend|vote)|why do not we"),
        decisions=0.5,
    ),
    "open choice": Cue(
        _either("(?:should|shall|can|could) we|(?:do|would) we (?:want|need|have)|how (?:do|would|are) we"),
        problems=0.75,
    ),
    "we must": Cue(" we (?:will )?(?:need|have|got) to ", decisions=0.25, actions=0.5, problems=0.25),
    "action item": Cue(
        _either(
            "action (?:items?|points?) (?:for|is|on|to)|(?:take|as) (?:an|the|that) action",
            "action (?:for|on) (?:NAME|me|you)|your (?:task|job|homework) is",
        ),
        actions=3,
    ),
    "labelled action": Cue(f"{_OPENING}(?:action(?: item)?|todo) (?:NAME|i|we|{TASK}) ", actions=3),
    "i will": Cue(f" i (?:will|shall) {_AHEAD}{_WORK}", actions=1.5),
    "i mean to": Cue(
        f" (?:i (?:am going to|plan to|should)|let me) {_AHEAD}{TASK} ",
        actions=1.5,
    ),
    "i can": Cue(f" i (?:can|(?:will )?(?:need|have) to) {_AHEAD}{TASK} ", actions=2),
    "will do a task": Cue(f" {WILL} {_AHEAD}{TASK} ", actions=1),
    "named": Cue(
        f" NAME (?:you )?(?:{WILL} {_AHEAD}{_WORK}|(?:to|can|should|needs to|has to|please) {TASK} "
        "|owns |takes |is taking )",
        actions=1.75,
    ),
    "named does": Cue(
        rf"{_OPENING}NAME (?!(?:is|was|has|does|says|thinks|knows|wants|needs|thanks) )"
        r"\w+s (?:the|an?|it|that) ",
        actions=1.5,
    ),
    "you will": Cue(f" you (?:two |guys |all )?(?:{WILL}|have to|need to) {_AHEAD}{_WORK}", actions=0.5),
    "request": Cue(
        _either(
            "(?:can|could|would|will) (?:you|someone|somebody)(?: please| guys| two)?",
            "please|(?:like|need|want|ask) (?:you|NAME)(?: guys| two)? to",
        )
        + f" {_AHEAD}{TASK} ",
        actions=2,
    ),
    "ahead": Cue(
        _either(
            "will|going to|(?:have|has|needs?|you) to|please|next|you (?:can|should|are|work)|working on"
        ),
        actions=0.25,
    ),
    "date": Cue(f" {DATE} ", decisions=0.25, actions=1.25),
    "today": Cue(" (?:today|this morning) ", decisions=-0.25, actions=-0.75),  # as often the meeting itself
    "the problem is": Cue(
        _either(
            rf"{TROUBLE} (?:\w+ ){{0,3}}?(?:is|are)",
            rf"(?:have|got|having|hit|hitting|seeing|there are|into|still|is) (?:\w+ ){{0,2}}?{TROUBLE}",
        ),
        problems=1.5,
    ),
    "trouble": Cue(
        _either(TROUBLE, "difficult|tricky|expensive|unfortunately|afraid|impossible"), problems=0.5
    ),
    "blocked": Cue(
        _either(
            "blocked (?:on|by|until)|(?:am|are) (?:still )?(?:blocked|stuck)|(?:am|still) waiting (?:on|for)"
        ),
        problems=3,
    ),
    "worried": Cue(
        _either(
            r"(?:am|are|is) (?:\w+ ){0,2}?(?:worried|concerned|nervous|not happy)|(?:worries|bothers) me"
        ),
        problems=2.5,
    ),
    "faulty": Cue(
        _either(
            rf"(?:is|are|been|be|keeps?|running) (?:still |\w+ly )?{FAULTY}",
            "keeps (?:losing|breaking|dropping|tripping|stopping)|fails|crashes|crashed",
            "(?:does|do|will) not (?:work|fit|pass|build)",
        ),
        problems=2,
    ),
    "lack": Cue(
        _either(
            "(?:we have(?: got)?|there (?:is|are)) no"
            "(?! (?:need|point|reason|doubt|one|objections?|questions?) )",
            "we (?:still )?do not have(?! to )|not (?:have )?enough|(?:nobody|no one) (?:has|knows|owns)",
            "(?:run|running|ran) out of|can not afford",
        ),
        problems=2,
    ),
    "unable": Cue(_either("(?:we|i) (?:still )?can not|(?:has|have) (?:still )?not|unable to"), problems=1),
    "open": Cue(
        _either(
            "open (?:question|issue|point)|unresolved|undecided|unclear",
            "not (?:yet )?(?:decided|clear|resolved)",
            "to be (?:decided|determined)|not have an answer|(?:we|still) do not know|the question is",
            "(?:need|have) to (?:decide|figure out|work out)",
        ),
        problems=2.5,
    ),
    "unsure": Cue(_either("not (?:sure|know) (?:how|if|whether|what)|whether|wonder(?:ing)?"), problems=0.75),
    "doubt": Cue(_either("not|but|too|or|costs?|hard|how"), problems=0.25),
    "no problem": Cue(
        _either(
            rf"(?:no|not|never|without|any|fixed|solved|resolved) (?:\w+ ){{0,2}}?"
            f"(?:{TROUBLE}|blocked|worried)",
            rf"not think {_FEW}(?:an? )?{TROUBLE}|(?:is|are|been|now) (?:fixed|solved)|no longer",
        ),
        problems=-4,
    ),
    "not decided": Cue(
        _either(
            rf"(?:not|never|nothing|until|once|before|if|whether|when|assuming) (?:\w+ ){{0,3}}?"
            f"(?:{_SETTLED}|passes|carries|fails|consensus|agreement|agree)"
        ),
        decisions=-4,
    ),
    "hedged": Cue(
        _either("maybe|perhaps|might|probably|would(?! (?:you|like))|suppose|for example|for instance"),
        decisions=-1,
        actions=-0.75,
        problems=-0.25,
    ),
    "supposing": Cue(
        f"{_OPENING}(?:if|when|whenever|sometimes|usually|every|because) ",
        decisions=-1,
        actions=-0.75,
        problems=-0.5,
    ),
    "story": Cue(
        _either("said|says|told|thought|used to|ago|back then|at the time|last year|originally|was|were"),
        decisions=-1,
        actions=-1,
        problems=-0.75,
    ),
    "broadcast": Cue(
        _either("show notes|the show|episodes?|podcasts?|listeners?|this video|subscribe|for watching"),
        decisions=-2,
        actions=-2,
        problems=-1,
    ),
    "housekeeping": Cue(
        _either(
            "slides?|my screen|in the chat|(?:in|me) a (?:minute|moment|second|bit)|muted?|hear me|offline",
            "(?:leave|keep) it at that|(?:a|the|this) question(?! is )|this opportunity|get started",
        ),
        decisions=-1.5,
        actions=-1.5,
        problems=-1,
    ),
    "courtesy": Cue(
        _either(
            "thanks?|see you|bye|welcome|apologi[sz]e|congratulations|good (?:luck|morning|afternoon|evening)"
        ),
        decisions=-1,
        actions=-1,
        problems=-1,
    ),
    "procedure": Cue(f" (?:let us|(?:i|we) {WILL}) {_AHEAD}(?!{TASK} ){TALK} ", decisions=-0.5, actions=-0.5),
    "refusal": Cue(r"\n (?:sorry |well )?(?:no(?! problem| worries)|i can not|i am afraid) "),
    "business": Cue(
        _either(
            "agenda|meetings?|motion|action items?|next steps|(?:the|next|last) call|committee",
            "stand ?up|(?:our|the) minutes|deadline",
        )
    ),
}

_ASKED = np.array([2.5, 1.5, 0.25])  # the points that a question loses
_LONG_LINE = 40


class Cues:
    """The cues that a document holds."""

    def __init__(self, document: Document) -> None:
        wording = Wording(document)
        self.said = np.column_stack([wording.says(cue.pattern) for cue in CUES.values()])
        self.points: Floats = self.said @ np.array([cue[1:] for cue in CUES.values()])  # a column a section
        asks = np.array([text.rstrip().endswith("?") for text in document.texts], dtype=bool)
        tagged = wording.says(" (?:okay|right|yeah|agreed|then) \n")  # "So we keep it, okay?"
        self.points -= np.outer(asks & ~tagged, _ASKED)
        self.points[asks & self["request"]] += _ASKED * (0, 1, 0)
        self.points[:-1, 1] -= 3 * (self["request"][:-1] & self["refusal"][1:])
        # Cues far apart in a long turn do not support each other.
        self.points *= (_LONG_LINE / document.sizes.clip(_LONG_LINE, 3 * _LONG_LINE))[:, None] ** 0.25

    def __getitem__(self, name: str) -> Bools:
        return self.said[:, list(CUES).index(name)]
