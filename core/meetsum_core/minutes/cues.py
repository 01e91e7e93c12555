"""How people announce a decision, take on a task or raise a problem, in any field.

The patterns are written for `Wording`, with the classes in `vocabulary`. Their points are set by judgement,
not fitted, and add up: 3 is explicit, 2 is likely in a working meeting, and 1 only supports other
evidence.
"""

from typing import NamedTuple

import numpy as np

from meetsum_core.common.arrays import Bools, Floats
from meetsum_core.minutes.wording import Wording
from meetsum_core.text.document import Document

LIKELY, EXPLICIT = 2, 3


class Cue(NamedTuple):
    pattern: str
    decisions: float = 0
    actions: float = 0
    problems: float = 0


CUES = {
    "settled": Cue(
        "(that|it|this) (is|has been) [all|now] SETTLED !(to|not|by)"
        "|(we|everyone|everybody) (are|is) [all] (agreed|in agreement)"
        "|(the|our|my|final) (decision|consensus|verdict) ~1 is"
        "|that settles|we have [an?|reached] (consensus|agreement)",
        decisions=3.5,
    ),
    "labelled decision": Cue("OPENING (decision|decided|agreed) . . .", decisions=2.5),
    "vote": Cue(
        "MEASURE ~4 (carries|carried|passes|(is|are|has been) [*ly] VOTED)"
        "|motion (VOTED|fails|failed)|ayes have it"
        "|(passes|carries|VOTED) unanimously|so ordered",
        decisions=4,
    ),
    "motion": Cue(
        "i [would like to|will] (move (to|that|we|for|approval|adoption)|make a motion)"
        "|motion [is] to|(resolution|ordinance|bill) ~3 (*ing|to)|item . is"
        "|(appointment|reappointment) ~2 of",
        decisions=0.5,
    ),
    "formality": Cue("(agenda|minutes|calendar) ~4 VOTED", decisions=-1),
    "have decided": Cue(
        "we [have] ~3 (decided|agreed|settled on|chosen|opted|concluded)"
        "|i have decided|we all agree|(everyone|everybody) (agrees|agreed)",
        decisions=2.25,
    ),
    "choose": Cue(
        "(we [WILL|are]|let us) [FIRST] (CHOOSE|(going|sticking) (with|for)) !(and|or|$)"
        "|(we will|let us) use",
        decisions=1.25,
    ),
    "let us": Cue("let us [not] [FIRST] !(TALK|FIRST|$)", decisions=1.75),
    "we will": Cue("we WILL [FIRST] !(TALK|$)", decisions=1, actions=0.25),
    "we will do a task": Cue("we will [FIRST] TASK", actions=0.5),
    "we will not": Cue("we (will not|are not going to) !(TALK|get|$)", decisions=1.75),
    "the plan is": Cue("(the|our|new) plan is [now] (to|that|we)|from now on", decisions=2),
    "so we": Cue("OPENING we !(TALK|NOACTION) .", decisions=1),
    "summing up": Cue(
        "CLOSING !(LEAD|i|you|thanks?|what|how|who|any|anything|anyone|anybody|anyway|next|let me) . . . . .",
        decisions=1,
    ),
    "it shall be": Cue(
        "(it|that|this|they) (WILL|should|has to|needs to|must) (be|have)|we want|we are aiming",
        decisions=0.5,
    ),
    "we": Cue("we|our|us", decisions=0.25),
    "proposal": Cue(
        "we (should|ought to|could|might want)|i (suggest|propose|recommend|vote)|why do not we",
        decisions=0.5,
    ),
    "open choice": Cue(
        "(should|shall|can|could) we|(do|would) we (want|need|have)|how (do|would|are) we", problems=0.75
    ),
    "we must": Cue("we [will] (need|have|got) to", decisions=0.25, actions=0.5, problems=0.25),
    "action item": Cue(
        "action (items?|points?) (for|is|on|to)|(take|as) (an|the|that) action"
        "|action (for|on) (NAME|me|you)|your (task|job|homework) is",
        actions=3,
    ),
    "labelled action": Cue("OPENING (action [item]|todo) (NAME|i|we|TASK)", actions=3),
    "i will": Cue("i (will|shall) [FIRST] WORK", actions=1.5),
    "i mean to": Cue("(i (am going to|plan to|should)|let me) [FIRST] TASK", actions=1.5),
    "i can": Cue("i (can|[will] (need|have) to) [FIRST] TASK", actions=2),
    "will do a task": Cue("WILL [FIRST] TASK", actions=1),
    "named": Cue(
        "NAME [you] (WILL [FIRST] WORK|(to|can|should|needs to|has to|please) TASK|owns|takes|is taking)",
        actions=1.75,
    ),
    "named does": Cue(
        "OPENING NAME !(is|was|has|does|says|thinks|knows|wants|needs|thanks) *s (the|an?|it|that)",
        actions=1.5,
    ),
    "you will": Cue("you [two|guys|all] (WILL|have to|need to) [FIRST] WORK", actions=0.5),
    "request": Cue(
        "((can|could|would|will) (you|someone|somebody) [please|guys|two]"
        "|please|(like|need|want|ask) (you|NAME) [guys|two] to) [FIRST] TASK",
        actions=2,
    ),
    "ahead": Cue(
        "will|going to|(have|has|needs?|you) to|please|next|you (can|should|are|work)|working on",
        actions=0.25,
    ),
    "date": Cue("DATE", decisions=0.25, actions=1.25),
    "today": Cue("today|this morning", decisions=-0.25, actions=-0.75),  # as often the meeting itself
    "the problem is": Cue(
        "(the|our|my|one|another|OPENING) ~2 TROUBLE [here|now|right now|though|(with|we|i) . ~2] (is|are)"
        " !(not|with|$) . . ."
        "|(have|got|having|hit|hitting|seeing|there (is|are)|into) !to ~2 TROUBLE"
        " (with|where|in|on|about|that|*ing)",
        problems=2,
    ),
    "trouble": Cue("TROUBLE|difficult|tricky|expensive|unfortunately|afraid|impossible", problems=0.5),
    "blocked": Cue(
        "blocked (on|by|until)|(am|are) [still] (blocked|stuck)|(am|still) waiting (on|for)", problems=3
    ),
    "worried": Cue("(am|are|is) ~2 (worried|concerned|nervous|not happy)|(worries|bothers) me", problems=2.5),
    "broken": Cue(
        "(is|are|been|keeps?) [still|*ly] BROKEN|keeps (losing|breaking|dropping|tripping|stopping)"
        "|(is|are) still FAULTY|still (fails|crashes|(does|do) not work)",
        problems=2.5,
    ),
    "faulty": Cue(
        "(is|are|been|will be|running) [*ly] FAULTY|fails|crashes|crashed"
        "|(does|do|will) not (work|fit|pass|build)",
        problems=2,
    ),
    "lack": Cue(
        "(we have [got]|there (is|are)) no !(need|point|reason|doubt|one|objections?|questions?)"
        "|we [still] do not have !(to|anything|$)|not [have] enough|(nobody|no one) (has|knows|owns)"
        "|(run|running) out of|can not afford",
        problems=2,
    ),
    "means": Cue(
        "(no|not have [an?|the|any]|enough|out of) "
        "(way (to|for)|money|budget|funding|staff|people|space|room)|afford",
        problems=0.5,
    ),
    "unable": Cue("(we|i) [still] can not|(has|have) [still] not|unable to", problems=1),
    "open": Cue(
        "open (question|issue|point)|unresolved|undecided|unclear|not [yet] (decided|resolved)"
        "|to be (decided|determined)|not have an answer|(need|have) to (decide|figure out|work out)"
        "|((we|still) do not know|not [yet] clear) (how|if|whether|what|which|who|when|where|why|yet)",
        problems=2.5,
    ),
    "the question is": Cue("the question is", problems=1.75),  # as often a lecturer's
    "unsure": Cue("not (sure|know) (how|if|whether|what)|whether|wonder|wondering", problems=0.75),
    "doubt": Cue("not|but|too|or|costs?|hard|how", problems=0.25),
    "no problem": Cue(
        "(no|not|never|without|any|fixed|solved|resolved) ~2 (TROUBLE|blocked|worried)"
        "|not think ~4 [an?] TROUBLE|(is|are|been|now) (fixed|solved)|no longer"
        "|nothing is|far as ~6 concerned",
        problems=-4,
    ),
    "in case": Cue("(if|when|whenever|unless|in case) ~4 (TROUBLE|(is|are) (BROKEN|FAULTY))", problems=-1.5),
    "wondering": Cue("(how|whether|if|what) (i|we) WILL", decisions=-1, actions=-1),
    "not decided": Cue(
        "(not|never|nothing|until|once|before|if|whether|when|assuming) ~3"
        " (SETTLED|passes|carries|fails|consensus|agreement|agree)",
        decisions=-4,
    ),
    "hedged": Cue(
        "maybe|perhaps|might|probably|would !(you|like)|suppose|for example|for instance",
        decisions=-1,
        actions=-0.75,
        problems=-0.25,
    ),
    "supposing": Cue(
        "OPENING (if|when|whenever|sometimes|usually|every|because)",
        decisions=-1,
        actions=-0.75,
        problems=-0.5,
    ),
    "story": Cue(
        "said|says|told|thought|used to|ago|back then|at the time|last year|originally|was|were",
        decisions=-1,
        actions=-1,
        problems=-0.75,
    ),
    "broadcast": Cue(
        "show notes|the show|episodes?|podcasts?|listeners?|this video|subscribe|for watching"
        "|if you are interested",
        decisions=-2,
        actions=-2,
        problems=-1,
    ),
    "housekeeping": Cue(
        "slides?|my screen|in the chat|(in|me) a (minute|moment|second|bit)|muted?|hear me|offline"
        "|(leave|keep) it at that|(a|the|this) question !is|this opportunity|get started"
        "|real quick|to show|demo in|at the end $|(you|please) TASK for us|your name",
        decisions=-1.5,
        actions=-1.5,
        problems=-1,
    ),
    "courtesy": Cue(
        "thanks?|see you|bye|welcome|apologise|apologize|congratulations"
        "|good (luck|morning|afternoon|evening)",
        decisions=-1,
        actions=-1,
        problems=-1,
    ),
    "procedure": Cue("(let us|(i|we) WILL) [FIRST] !TASK TALK", decisions=-0.5, actions=-1),
    "refusal": Cue("^ [sorry|well] (no !(problem|worries)|i can not|i am afraid)"),
    "business": Cue(
        "agenda|meetings?|motion|action items?|next steps|(the|next|last) call|committee"
        "|stand up|standup|(our|the) minutes|deadline"
    ),
}

_ASKED = np.array([2.5, 1.5, 0.25])  # the points that a question loses
_LONG_LINE = 40


class Cues:
    """The cues that a document holds."""

    def __init__(self, document: Document) -> None:
        self.wording = wording = Wording(document)
        self.said = np.column_stack([wording.says(cue.pattern) for cue in CUES.values()])
        self.points: Floats = self.said @ np.array([cue[1:] for cue in CUES.values()])  # a column a section
        asks = np.array([text.rstrip().endswith("?") for text in document.texts], dtype=bool)
        tagged = wording.says("(okay|right|yeah|agreed|then) $")  # "So we keep it, okay?"
        self.points -= np.outer(asks & ~tagged, _ASKED)
        self.points[asks & self["request"]] += _ASKED * (0, 1, 0)
        self.points[:-1, 1] -= 3 * (self["request"][:-1] & self["refusal"][1:])
        # Cues far apart in a long turn do not support each other.
        self.points *= (_LONG_LINE / document.sizes.clip(_LONG_LINE, 3 * _LONG_LINE))[:, None] ** 0.25

    def __getitem__(self, name: str) -> Bools:
        return self.said[:, list(CUES).index(name)]
