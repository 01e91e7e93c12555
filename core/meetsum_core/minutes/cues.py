"""How people announce a decision, take on a task or raise a problem, in any field.

The patterns are written for `Wording`. Their points are set by judgement, not fitted, and add up: 3 is
explicit, 2 is likely in a working meeting, and 1 only supports other evidence.
"""

from typing import NamedTuple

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


class Cue(NamedTuple):
    pattern: str
    decisions: float = 0
    actions: float = 0
    problems: float = 0


_FEW = r"(?:\w+ ){0,4}?"
_LEAD = any_of("okay all_right right so then well yeah yes fine good great and but no now")
_OPENING = rf"\n (?:{_LEAD} ){{0,4}}"
_CLOSING = rf"\n (?:{_LEAD} ){{0,3}}(?:okay|all right|then|fine|good|great|agreed) (?:{_LEAD} ){{0,2}}"
_AHEAD = f"(?:{any_of('go_ahead_and try_to try_and make_sure_(?:to|i|we) be_sure_to go_and then still now all')} )?"
_SETTLED = any_of("decided agreed settled approved adopted confirmed final resolved signed_off")

CUES = {
    "settled": Cue(
        rf" (?:(?:that|it|this) (?:is|has been) (?:all |now )?{_SETTLED}|(?:we|everyone|everybody) (?:are|is) (?:all )?agreed"
        r"|(?:the|our|my|final) (?:decision|consensus|verdict) (?:\w+ )?is|that settles|we have (?:a )?consensus)"
        r" |\n (?:decision|decided|agreed) (?=\w+ \w+ \w)",
        decisions=3.5,
    ),
    "vote": Cue(
        rf" (?:{MEASURE} {_FEW}(?:carries|carried|passes|fails|(?:is|are|has been) (?:\w+ly )?(?:adopted|approved|passed|confirmed|denied|tabled|defeated))"
        r"|motion (?:passed|failed|approved)|ayes have it|(?:passe[sd]|approved|carrie[sd]) unanimously|so ordered) ",
        decisions=4,
    ),
    "motion": Cue(
        r" (?:i (?:would like to |will )?(?:move (?:to|that|for|approval|adoption)|make a motion)|motion to|moved and seconded) ",
        decisions=1,
    ),
    "have decided": Cue(
        r" (?:we|i) (?:have )?(?:all )?(?:decided|agreed|settled on|chosen|opted|concluded) ", decisions=2
    ),
    "choose": Cue(
        f" (?:we (?:{WILL} |are )?|let us ){_AHEAD}(?:{CHOOSE}|going (?:with|for)) ", decisions=1.5
    ),
    "let us": Cue(f" let us (?:not )?(?!{TALK} )", decisions=1.5),
    "we will": Cue(f" we {WILL} (?:not )?{_AHEAD}(?!{TALK} )", decisions=1, actions=0.5),
    "so we": Cue(rf"(?:{_OPENING}| and | then )we (?!{TALK} |{NO_ACTION} )\w", decisions=1),
    "summing up": Cue(
        rf"{_CLOSING}(?!(?:{_LEAD}|i|you|thanks?|what|how|who|any\w*|next|let me) )(?:\w+ ){{5}}", decisions=1
    ),
    "proposal": Cue(
        r" (?:we (?:should|ought to|could|might want)|i (?:suggest|propose|recommend|vote)|why do not we|shall we|should we|how about|do we (?:want|need)) ",
        decisions=0.5,
    ),
    "we must": Cue(r" we (?:will )?(?:need|have|got) to ", decisions=0.25, actions=0.5),
    "action item": Cue(
        r" (?:action (?:items?|points?) (?:for|is|on|to|here|there)|(?:take|as) (?:an|the|that) action|action for|to do for|your (?:task|job|homework) is) |\n action ",
        actions=3,
    ),
    "i will": Cue(rf" i (?:will|shall) {_AHEAD}(?:(?!{TALK} )|{TASK} )", actions=1.5),
    "i am going to": Cue(
        rf" i (?:am going to|plan to|need to|have to|can|should) {_AHEAD}(?:{TASK}) ", actions=1.25
    ),
    "will do a task": Cue(f" (?:i|we|you|he|she|NAME) {WILL} {_AHEAD}{TASK} ", actions=1),
    "named": Cue(
        rf" NAME (?:you )?(?:{WILL} {_AHEAD}(?:(?!{TALK} )|{TASK} )|(?:to|can|should|needs to|has to|please) {TASK} |(?:owns|takes|handles) )",
        actions=1.75,
    ),
    "named does": Cue(
        rf"(?:{_OPENING}| and )NAME (?!(?:is|was|has|does|says|thinks|knows|wants|needs|thanks) )\w+s (?:the|an?|it|that) ",
        actions=1.5,
    ),
    "another will": Cue(
        f" {WILL}(?<! i will)(?<! we will)(?<! it will)(?<! that will) {_AHEAD}{TASK} ", actions=0.5
    ),
    "request": Cue(
        f" (?:(?:can|could|would|will) (?:you|someone|somebody)(?: please)?|please|(?:like|need|want|ask) you to) {_AHEAD}{TASK} ",
        actions=2,
    ),
    "date": Cue(f" {DATE} ", decisions=0.25, actions=1.25),
    "the problem is": Cue(
        rf" (?:{TROUBLE} (?:\w+ ){{0,3}}?(?:is|are)|(?:have|got|having|hit|hitting|seeing|there is|there are|into|still|is) (?:\w+ ){{0,2}}?{TROUBLE}) ",
        problems=2,
    ),
    "trouble": Cue(f" {TROUBLE} ", problems=0.5),
    "blocked": Cue(
        r" (?:blocked (?:on|by|until)|(?:am|are) (?:still )?(?:blocked|stuck)|still waiting|waiting (?:on|for) (?:the|a|an)) ",
        problems=3,
    ),
    "worried": Cue(
        r" (?:am|are|is) (?:\w+ ){0,2}?(?:worried|concerned|nervous|not happy) | (?:worries|concerns|bothers) me ",
        problems=2.5,
    ),
    "faulty": Cue(
        rf" (?:(?:is|are|been|be|keeps?|running) (?:still |\w+ly )?{FAULTY}|fails|failed|crashes|crashed|broke|(?:does|do|did|will) not (?:work|fit|pass|build)) ",
        problems=2,
    ),
    "lack": Cue(
        r" (?:(?:we have|we have got|there is|there are) no|(?:we|i) (?:still )?do not have|not (?:have )?enough|(?:nobody|no one) (?:has|knows|owns)|(?:run|running|ran) out of|can not afford) ",
        problems=1.75,
    ),
    "unable": Cue(r" (?:(?:we|i) (?:still )?can not|(?:has|have) (?:still )?not|unable to) ", problems=1),
    "open": Cue(
        r" (?:open (?:question|issue|point)|unresolved|undecided|unclear|not (?:yet )?(?:decided|clear|resolved)|to be (?:decided|determined)"
        r"|not have an answer|(?:we|still) do not know|(?:need|have) to (?:decide|figure out|work out)|the question is) ",
        problems=2.5,
    ),
    "unsure": Cue(r" (?:not (?:sure|know) (?:how|if|whether|what)|whether) ", problems=0.75),
    "no problem": Cue(
        rf" (?:no|not|never|without|any|fixed|solved|resolved|nothing) (?:\w+ ){{0,2}}?(?:{TROUBLE}|blocked|worried) ",
        problems=-4,
    ),
    "not decided": Cue(
        rf" (?:not|never|nothing|until|once|before|if|whether|when) (?:\w+ ){{0,3}}?(?:{_SETTLED}|passes|carries|fails) ",
        decisions=-4,
    ),
    "hedged": Cue(
        r" (?:maybe|perhaps|might|probably|would(?! (?:you|like))|suppose|for example|for instance) ",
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
        r" (?:said|says|told|was like|were like|thought|used to|ago|back then|at the time|last year|originally|was|were) ",
        decisions=-1,
        actions=-1,
        problems=-0.75,
    ),
    "audience": Cue(
        r" (?:show notes|episodes?|podcasts?|listeners?|this video|subscribe|slides?|screen share|in the chat|in a (?:minute|moment|second|bit)) ",
        decisions=-2,
        actions=-2,
        problems=-1,
    ),
    "procedure": Cue(f" (?:let us|(?:i|we) {WILL}) {_AHEAD}(?!{TASK} ){TALK} ", decisions=-0.5, actions=-0.5),
}
