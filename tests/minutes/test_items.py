import pytest
from hypothesis import given
from hypothesis import strategies as st

from meetsum_core.analysis import Analysis
from meetsum_core.settings import Settings
from meetsum_core.sources import open_source
from minutes.spoken import meeting_of


def minutes_of(meeting, top=30):
    return (
        Analysis(meeting_of(meeting) if isinstance(meeting, str) else meeting).view(Settings(top=top)).minutes
    )


def test_a_stand_up():
    minutes = minutes_of("""
        Ana: Morning everyone, let's get started.
        Ben: Yesterday I finished the login page.
        Ben: Today I'll fix the payment tests.
        Chloe: I'm blocked on the database migration because staging is down.
        Ana: Dev, can you look into the staging server this afternoon?
        Dev Rao: Sure, will do.
        Ana: We decided to postpone the release until March 3rd.
        Chloe: Sounds good to me.
        Ana: Farid will update the customers by Friday.
        Ben: Nice weather today, by the way.
    """)
    assert [item.line.index for item in minutes.decisions] == [6]
    assert [item.line.index for item in minutes.problems] == [3]
    assert {(item.line.index, item.owner, item.due) for item in minutes.actions} == {
        (2, "Ben", "Today"),
        (4, "Dev Rao", "this afternoon"),
        (8, "Farid", "by Friday"),
    }


@pytest.mark.parametrize(
    ("said", "owner", "due"),
    [
        ("I'll call the mill tomorrow and get the terms by next Monday.", "Lena", "by next Monday"),
        ("I’m going to draft the lease by the end of the month.", "Lena", "by the end of the month"),
        ("Omar, please send the rota before Thursday.", "Omar", "before Thursday"),
        ("Could you book the hall by May 14th, Omar?", "Omar", "by May 14th"),
        ("Action item for Omar: renew the permit within two weeks.", "Omar", "within two weeks"),
        ("I'll ask Omar to check the second boiler.", "Lena", None),
        ("Ivan will fix Friday's rota by March 3.", "Ivan", "by March 3"),
        ("I'll send the lease on Monday, sorry, I mean Wednesday.", "Lena", "Wednesday"),
        ("I'll return the keys by Thursday, no, by Friday.", "Lena", "by Friday"),
        ("I'll send the plumber the photos from Saturday.", "Lena", None),
    ],
)
def test_owner_and_date(said, owner, due):
    (item,) = minutes_of(f"Omar: Good morning.\nLena: {said}").actions
    assert (item.owner, item.due) == (owner, due)


@pytest.mark.parametrize(
    "script",
    [
        "Lena: We haven't decided on the Saturday hours.",
        "Lena: Should we go with the blue uniforms?",
        "Lena: If we had more money I would hire a receptionist.",
        "Lena: I won't be able to order the gloves.",
        "Lena: I'll share my screen and we'll talk about the rota.",
        "Lena: Could you book the room for Monday?\nPia: No, I'm away.",
        "Lena: Wir haben beschlossen, die Pumpe zu mieten.",
    ],
)
def test_neither_a_decision_nor_a_task(script):
    minutes = minutes_of(script)
    assert minutes.decisions == minutes.actions == ()


CHAT = "Lena: The meeting goes on, and people talk.\nLena: Somebody nods at the window.\n" * 150


@pytest.mark.parametrize(
    "said",
    [
        "Let us bow our heads in silence.",
        "The motion carries.",
        "Let's keep it.",
        "I'll call you back.",
        "It affects how I'm going to repair the fence.",
        "As far as the parade is concerned, it starts at five.",
        "If the pump is leaking, the alarm rings.",
        "We have no appointments on the list.",
        "I don't understand what the problem is with that street name.",
    ],
)
def test_a_turn_of_phrase_in_long_talk_is_no_item(said):
    minutes = minutes_of(f"{CHAT}Pia: {said}")
    assert minutes.decisions == minutes.actions == minutes.problems == ()


@pytest.mark.parametrize(
    ("said", "section"),
    [
        ("We'll post an update on the tracker.", "actions"),
        ("There's no way to filter the orders by region.", "problems"),
        ("Our main concern is that the supplier closes in winter.", "problems"),
    ],
)
def test_a_stated_item_is_found_in_long_talk(said, section):
    (item,) = getattr(minutes_of(f"{CHAT}Pia: {said}"), section)
    assert item.line.text == said


@pytest.mark.parametrize(
    ("said", "owner"),
    [
        ("The bakery roof needs new panels.", None),
        ("The design team will draw the new signs this week.", "design team"),
        ("Ivan will draw the new signs this week.", "Ivan"),
    ],
)
def test_an_owner_is_a_name_or_a_group_and_never_a_thing(said, owner):
    (item,) = minutes_of(f"Lena: {said}").actions
    assert (item.owner and item.owner.removeprefix("The ")) == owner


def test_dropping_one_thing_takes_back_no_other():
    minutes = minutes_of("""
        Lena: The old oven leaks heat, and a repair would last two years.
        Lena: Then we have decided to replace the oven with a new one.
        Omar: I'll order the oven by Friday.
        Pia: The evening class drew only four pupils last term.
        Omar: It also needs a second teacher.
        Lena: We agreed to drop the evening class from the spring programme.
        Lena: I'll publish the spring programme on the website by Monday.
    """)
    assert [item.line.index for item in minutes.decisions] == [1, 5]


def test_what_is_solved_is_no_problem():
    assert minutes_of("Pia: The printer is broken again.").problems
    assert not minutes_of("Pia: The printer is not a problem.\nOmar: The bug is fixed now.").problems


def test_a_request_and_its_answer_are_one_item():
    (item,) = minutes_of("Lena: Can you order the gloves by Friday?\nPia: Yes, I'll do that.").actions
    assert ([line.index for line in item.quote], item.owner, item.due) == ([0, 1], "Pia", "by Friday")


def test_a_repeat_is_listed_once_but_two_people_keep_their_tasks():
    minutes = minutes_of("""
        Lena: We decided to rent a second fridge.
        Omar: I'll send my timesheet tomorrow.
        Pia: I'll send my timesheet tomorrow.
        Lena: So, again, we decided to rent a second fridge.
    """)
    assert len(minutes.decisions) == 1
    assert {item.owner for item in minutes.actions} == {"Omar", "Pia"}


def test_a_vote_quotes_its_motion():
    (item,) = minutes_of("""
        Ruiz: I move that the town buys the old ferry pier.
        Holt: Second.
        Chair: All in favor?
        Holt: Aye.
        Chair: The motion carries.
    """).decisions
    assert item.line.index == 0
    assert item.quote[-1].index == 4


@pytest.mark.parametrize(("name", "least"), [("orchard-planning", 0.8), ("museum-exhibit", 0.6)])
@pytest.mark.parametrize("section", ["decisions", "actions"])
def test_the_samples_items_are_in_their_minutes(name, least, section):
    source = open_source(name)
    written = [line for reference in source.annotations.references for line in reference.minutes]
    linked = {link for line in written if line.section == section for link in line.links}
    items = getattr(minutes_of(source.meeting, top=5), section)
    assert sum(item.line.index in linked for item in items) >= least * 5


def test_talks_and_podcasts_raise_few_false_alarms(outside_data):
    files = """
        google/ted-2022.json otter/k-files-08.txt otter/ladybug-65.md plain/jsparty-103.md
        sbv/knowledge-graph-video.sbv srt/podcasting20-124.srt srt/swift-podcast-17.srt
        voice-vtt/engineering-goals.txt youtube-vtt/kerbal.vtt
    """.split()
    found = [minutes_of(open_source(outside_data("exports") / file).meeting) for file in files]
    assert sum(len(minutes.decisions) + len(minutes.actions) for minutes in found) <= 2 * len(files)


PHRASES = "we decided|I'll send|it|Ada will|by Friday|motion carries|the problem is|can you|um|?|.|,|pump|会"
LINES = st.lists(st.sampled_from(PHRASES.split("|")), min_size=1, max_size=6).map(" ".join)


@given(st.lists(st.tuples(st.sampled_from(["Ada", "Bo"]), LINES), min_size=1, max_size=8))
def test_items_are_ordered_and_dates_are_quotes(said):
    minutes = minutes_of("\n".join(map(": ".join, said)))
    for items in (minutes.decisions, minutes.actions, minutes.problems):
        scores = [item.line.score for item in items]
        assert [item.line.index for item in items] == sorted({item.line.index for item in items})
        assert all(0 <= score <= 1 for score in scores)
        assert all(any(item.due in line.text for line in item.quote) for item in items if item.due)


def test_a_line_that_fits_two_sections_is_listed_once():
    minutes = minutes_of("""
        Ana: We decided to postpone the release because we are blocked on the licence.
        Ben: I'll email the lawyers by Friday, since the signing server keeps breaking.
    """)
    assert sorted(item.line.index for item in (*minutes.decisions, *minutes.actions, *minutes.problems)) == [
        0,
        1,
    ]


def test_a_motion_that_fails_does_not_stand():
    minutes = minutes_of("""
        Ruiz: I move that the town buys the old ferry pier.
        Holt: Second.
        Chair: All in favor? Two for and five against.
        Chair: The motion fails.
    """)
    assert 0 not in [item.line.index for item in minutes.decisions]


def test_what_is_taken_back_does_not_stand():
    minutes = minutes_of("""
        Ana: Okay, let's book the lakeside hall for the party.
        Ben: I'll pay the deposit for the hall by Monday.
        Ana: Next, the newsletter went out to four hundred people.
        Pia: Sorry, I just got a message, the lakeside hall is closed all June.
        Ana: Then scratch that, we are not booking the hall after all.
        Ben: Right, forget the deposit.
    """)
    assert {0, 1}.isdisjoint(item.line.index for item in (*minutes.decisions, *minutes.actions))
    assert {item.withdrawn_by.index for item in minutes.withdrawn} & {4, 5}


def test_there_is_no_cap_unless_one_is_asked_for():
    meeting = open_source("orchard-planning").meeting
    assert len(Analysis(meeting).view().minutes.actions) > 5
    assert len(minutes_of(meeting, top=2).actions) == 2
