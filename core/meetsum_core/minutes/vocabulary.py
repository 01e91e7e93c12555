"""The classes of English words that cue patterns are built from, each as a regular expression."""


def any_of(choices: str) -> str:
    """One of the space-separated choices, in which an underscore joins the words of a phrase."""
    return f"(?:{'|'.join(choices.split()).replace('_', ' ')})"


WILL = any_of("will shall am_going_to are_going_to is_going_to")

TASK = any_of(r"""
    send resend email e_mail mail call(?!_(?:it|this|that|the_(?:roll|meeting|vote))_) phone ring text
    message ping contact ask(?!_(?:you|each|\w+_question|\n)) chase write rewrite draft prepare schedule
    reschedule book order buy arrange organi[sz]e set_up fix repair replace update review check double_check
    test verify confirm investigate research look_into look_at_(?:it|that) take_a_look have_a_look find_out
    figure_out follow_up reach_out circulate distribute forward post publish submit file upload merge deploy
    release ship create open_an? raise_(?:it|that|an?) handle take_care take_(?:that|it|this) work_on
    work_with be_working finali[sz]e finish complete sort deal_with get_back_to_(?:you|them|that)
    get_in_touch talk_(?:to|with)(?!_you) sync own speak_with meet_with coordinate invite notify inform
    remind(?!_you) collect gather compile document install migrate pay sign print deliver rebuild revise
    edit add(?!_that) pick_(?:it|that|this)_up pair put_together report_back come_back_with
    let_\w+(?:_\w+)?_know rerun do_(?:that|it) provide share(?!_(?:(?:my|your|the)_screen|with_us))
    get_(?:you|that|it|them|those) dig come_up_with
""")

# Running the meeting, telling a story or holding a view: none of it is work for afterwards.
TALK = any_of("""
    say tell talk discuss speak mention explain show present share read start_(?:with|off|by|out) begin
    go(?!_(?:with|for)) move_(?:on|to|into|along|onto) come get_(?:to|into|started|going|back|on) see hear
    listen think guess know mean suppose assume imagine hope bet admit be have_(?:to|a) need want like love
    feel wait stop pause jump dive turn hand pass wrap end close continue proceed introduce welcome thank
    look give_(?:you|an|a) take_(?:a|questions) call leave_it let remember forget understand believe agree
    note point second entertain open do_(?:this|my|a) keep_(?:going|moving|it_short|it_brief) not never
    probably finish_(?:up|with|off) maybe kind sort ask answer repeat face kick play link
""")

# What may follow "we" without being a verb of action in the present tense.
NO_ACTION = any_of(r"""
    are were have had has do did can could will would should might may must shall got went said thought saw
    all i we you they the a to in and or so that it still only always often sometimes usually now then get
    made came took found left \w+[^e]ed \w{3,}ing \w+ly appreciate try live work seem tend
""")

CHOOSE = any_of(r"""
    go_(?:with|for|ahead_with) stick_(?:with|to) settle_(?:on|for) opt_for choose drop scrap cancel postpone
    keep(?!_(?:going|moving|in|you|on|an|\w+ing)_) defer delay table freeze adopt approve reject switch_to
    stay_with hold_off leave_(?:\w+_)?out get_rid_of push_(?:the|it|that) move_(?:the|it|that|forward_with)
    aim_for make_it target
""")

MEASURE = any_of(r"""
    motion resolution ordinance amendment bill item proposal minutes agenda calendar measure appointments?
    budget application request
""")

TROUBLE = any_of("""
    problems? issues? concerns? worry worries risks? blockers? trouble difficulty challenges? bugs? outage
    shortage shortfall bottleneck drawback downside disadvantage regression complaints?
""")

FAULTY = any_of("""
    broken failing leaking crashing dead down(?!_(?:to|the|at|by|there|here|in|on)_) late delayed overdue
    missing stuck sticking blocked flaky short behind(?!_(?:the|it|that|you|me)_) expired unstable
    unavailable over_budget at_risk out_of_(?:stock|order|date|money|time) timing_out not_working not_ready
    too_(?:expensive|slow|high|low|big|small|late|tight|costly|complicated|hard)
""")

WEEKDAY = any_of("monday tuesday wednesday thursday friday saturday sunday")
MONTH = any_of("january february march april may june july august september october november december")
_DAY = r"(?:(?:twenty|thirty)\W)?" + any_of(r"""
    \d\d?(?:st|nd|rd|th) first second third (?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th \w+teenth
    twentieth thirtieth
""")
_PERIOD = any_of("week month quarter year sprint weekend meeting call session release")
_PART_OF_DAY = any_of("morning afternoon evening night")
_COUNT = any_of(r"\d+ an? one two three four five six seven ten thirty a_couple(?:_of)? a_few")
_DATE = any_of(rf"""
    (?:(?:next|this)_)?{WEEKDAY}(?:_{_PART_OF_DAY})? tomorrow(?:_{_PART_OF_DAY})? tonight
    (?:later_)?today this_(?:{_PART_OF_DAY}|week|month|weekend|sprint) (?:early_|later_|the_)?next_{_PERIOD}
    {MONTH}_(?:the_)?(?:{_DAY}|\d\d?) the_{_DAY}_of_{MONTH}
    \d\d?(?:st|nd|rd|th)?_(?!may){MONTH}
    (?:the_)?end_of_(?:the_|this_|next_)?(?:day|play|business|{_PERIOD}|{MONTH})(?<!at_the_end_of_the_day)
""")
_DEADLINE = any_of(rf"""
    {MONTH} noon midday lunch(?:time)? eod eow cob christmas q[1-4] \d\d?(?:[:_]\d\d)?_?[ap]\.?_?m
    the_weekend the_{_DAY}(?!_(?!of_|at_|and_|so_|if_|or_|i_|we_)\w)
    (?:our_)?next_(?:time|{_PERIOD})
""")
DATE = (
    f"(?:(?:(?:by|before|until|on|for) )?{_DATE}|(?:by|before) {_DEADLINE}|in {MONTH}"
    "|after (?:lunch|th(?:is|e) (?:call|meeting))"
    f"|(?:in|within) (?:the next )?{_COUNT} (?:hour|day|week|month)s?)"
)
