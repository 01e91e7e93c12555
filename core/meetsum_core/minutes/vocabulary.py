"""The classes of English words that cue patterns are built from, in the notation of `patterns`."""


def _any_of(choices: str) -> str:
    """One of the space-separated choices, in which an underscore joins the words of a phrase."""
    return f"({'|'.join(choices.split()).replace('_', ' ')})"


_TASK = _any_of("""
    send resend email e_mail mail call_!(it|this|that|the_(roll|meeting|vote)) phone ring text message ping
    contact ask_!(you|each|._question|$) chase write rewrite draft prepare schedule reschedule book order buy
    arrange organise organize set_up fix repair replace update review check double_check test verify confirm
    investigate research look_into look_at_(it|that) take_a_look have_a_look find_out figure_out follow_up
    reach_out circulate distribute forward post publish submit file upload merge deploy release ship create
    open_an? raise_(it|that|an?) handle take_care take_(that|it|this) work_on work_with be_working finalise
    finalize finish complete sort deal_with get_back_to_(you|them|that) get_in_touch talk_(to|with)_!you sync
    own speak_with meet_with coordinate invite notify inform remind_!you collect gather compile document
    install migrate pay sign print deliver rebuild revise edit add_!that pick_(it|that|this)_up pair
    put_together report_back come_back_with let_._~1_know_!that rerun do_(that|it) provide
    share_!(((my|your|the)_screen|with_us)) get_(you|that|it|them|those) dig come_up_with
""")

# Running the meeting, telling a story or holding a view: none of it is work for afterwards.
_TALK = _any_of("""
    say tell talk discuss speak mention explain show present share read start_(with|off|by|out) begin
    go_!(with|for) move_(on|to|into|along|onto) come get_(to|into|started|going|back|on) see hear listen think
    guess know mean suppose assume imagine hope bet admit be have_(to|a) need want like love feel wait stop
    pause jump dive turn hand pass wrap end close continue proceed introduce welcome thank look
    give_(you|an|a) take_(a|questions) call leave_it let remember forget understand believe agree note point
    second entertain open do_(this|my|a) keep_(going|moving|it_short|it_brief) not never probably
    finish_(up|with|off) maybe kind sort ask answer repeat face kick play link
""")

# What may follow "we" without being a verb of action in the present tense.
_NO_ACTION = _any_of("""
    are were have had has do did can could will would should might may must shall got went said thought saw
    all i we you they the a to in and or so that it still only always often sometimes usually now then get
    made used came took found left *ed *ing *ly appreciate try live work seem tend
""")

_CHOOSE = _any_of("""
    go_(with|for|ahead_with) stick_(with|to) settle_(on|for) opt_for choose drop scrap cancel postpone
    keep_!(going|moving|in|you|on|an|*ing) defer delay table freeze adopt approve reject switch_to stay_with
    hold_off leave_~1_out get_rid_of push_(the|it|that) move_(the|it|that|forward_with) aim_for
    make_it_(DATE|COUNT|._$) target hire launch cut
""")

_MEASURE = _any_of("""
    motion resolution ordinance amendment bill item proposal minutes agenda calendar measure appointments?
    budget application request
""")

_TROUBLE = _any_of("""
    problems? issues? concerns? worry worries risks? blockers? trouble difficulty challenges? bugs? outage
    shortage shortfall bottleneck drawback downside disadvantage regression complaints?
""")

_BROKEN = _any_of("""
    broken failing leaking crashing delayed overdue sticking flaky expired unstable unavailable over_budget
    at_risk behind_schedule out_of_(stock|order|date|money) timing_out not_working not_ready
""")

# Milder, or as often meant otherwise.
_FAULTY = _any_of("""
    dead down_!(to|the|at|by|there|here|in|on) late missing stuck blocked short
    behind_!(the|it|that|you|me|schedule)
    too_(expensive|slow|high|low|big|small|late|tight|costly|complicated|hard)
""")

WEEKDAY = _any_of("monday tuesday wednesday thursday friday saturday sunday")
MONTH = _any_of("january february march april may june july august september october november december")
_DAY = _any_of("""
    #st #nd #rd #th first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth *teenth
    twentieth thirtieth
""")
_WHEN = _any_of("""
    [next|this]_WEEKDAY_[DAYTIME] tomorrow_[DAYTIME] tonight [later]_today
    this_(DAYTIME|week|month|weekend|sprint) [early|later|the]_next_PERIOD MONTH_[the]_(DAY|#)
    the_DAY_of_MONTH (#|#st|#nd|#rd|#th)_!may_MONTH [the]_end_of_[the|this|next]_(PERIOD|MONTH)
""")
_DEADLINE = _any_of("""
    MONTH noon midday lunch lunchtime eod eow cob christmas q1 q2 q3 q4 [#]_(#am|#pm|#_(am|pm|a_m|p_m))
    the_weekend the_DAY_!(!(of|at|and|so|if|or|i|we)_.) [our]_next_(time|PERIOD)
    [the]_end_of_[the]_(day|play|business)
""")

CLASSES = {
    "NAME": "(@)",
    "WILL": "will|shall|(am|are|is) going to",
    "TASK": _TASK,
    "TALK": _TALK,
    "WORK": "!TALK .|TASK",
    "NOACTION": _NO_ACTION,
    "CHOOSE": _CHOOSE,
    "MEASURE": _MEASURE,
    "TROUBLE": _TROUBLE,
    "BROKEN": _BROKEN,
    "FAULTY": _FAULTY,
    "SETTLED": _any_of("decided agreed settled approved adopted confirmed final resolved signed_off"),
    "VOTED": _any_of("adopted approved passed confirmed denied rejected tabled defeated"),
    "FIRST": _any_of("go_ahead_and try_to try_and make_sure_(to|i|we) be_sure_to go_and then still now all"),
    "LEAD": _any_of("okay all_right right so then well yeah yes fine good great and but no now"),
    "OPENING": "^ [LEAD] [LEAD] [LEAD] [LEAD]",
    "CLOSING": "^ !(and|but) [LEAD] [LEAD] [LEAD] (okay|all right|then|fine|good|great|agreed) [LEAD] [LEAD]",
    "WEEKDAY": WEEKDAY,
    "MONTH": MONTH,
    "DAY": f"[twenty|thirty] {_DAY}",
    "DAYTIME": _any_of("morning afternoon evening night"),
    "PERIOD": _any_of("week month quarter year sprint weekend meeting call session release"),
    "COUNT": _any_of("# an? one two three four five six seven ten thirty [a]_couple_[of] [a]_few"),
    "DATE": f"[by|before|until|on|for] {_WHEN}|(by|before) {_DEADLINE}|in MONTH"
    "|after (lunch|(this|the) (call|meeting))|(in|within) [the next] COUNT (hours?|days?|weeks?|months?)",
}
