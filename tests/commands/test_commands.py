import io
import json
import sys

import pytest

from meetsum_core.ingest import read_file
from meetsum_core.settings import Settings, Size
from meetsum_core.store.edits import Edits
from meetsum_tui import __version__
from meetsum_tui.request import OpenRequest

QUOTE = {"id", "speaker", "start", "end", "text", "score"}
SAMPLE = "museum-exhibit"
JSON = ("--format", "json")


def texts(result):
    return [line["text"] for line in result.json["summary"]]


def test_version(cli):
    assert cli("--version").out == f"meetsum-tui {__version__}\n"


@pytest.mark.parametrize(
    "command", ["", "meeting", "summarize", "minutes", "keywords", "transcript", "search", "train", "data"]
)
def test_help_has_examples(cli, command):
    assert f"  meetsum-tui {command}" in cli(*command.split(), "--help").out.partition("Examples:")[2]


def test_a_summary_quotes_the_transcript_in_order(cli):
    said = {u["id"]: u for u in cli("transcript", SAMPLE, *JSON).json["utterances"]}
    document = cli("summarize", SAMPLE, *JSON).json
    ids = [line["id"] for line in document["summary"]]
    assert ids and ids == [id_ for id_ in said if id_ in ids]
    for line in document["summary"]:
        assert line.keys() >= QUOTE
        assert all(line[field] == said[line["id"]][field] for field in QUOTE - {"score"})
    assert document["settings"].items() >= {"method": "best", "ratio": 0.16, "transcript": "human"}.items()


def test_the_sizes(cli):
    def summary(*size):
        return cli("summarize", SAMPLE, *JSON, *size).json

    assert summary("--ratio", "30%") == summary("--ratio", "0.3") == summary("--ratio", "0,3")
    assert summary("--ratio", "30%")["words"] == pytest.approx(0.3 * summary()["total_words"], abs=40)
    assert summary("--words", "200")["words"] == pytest.approx(200, abs=40)
    assert len(summary("--lines", "7")["summary"]) == 7


def test_options_reach_the_settings_in_any_case(cli):
    options = ("--method", "MaxEnt", "--norm", "TURN, mt", "--transcript", "ASR", "--nbest", "3")
    settings = cli("summarize", SAMPLE, *JSON, *options).json["settings"]
    assert settings.items() >= {"method": "maxent", "norm": ["mt", "turn"], "nbest": 3}.items()


@pytest.mark.parametrize(
    ("options", "allowed"),
    [
        (["--method", "lsa"], "mmr-pooled"),
        (["--norm", "mt,paper"], "spkr"),
        (["--norm", ""], "spkr"),
        (["--nbest", "51"], "50"),
        (["--ratio", "16"], "16%"),
        (["--ratio", "nan"], "16%"),
        (["--lines", "0"], "1"),
        (["--lines", "3", "--words", "9"], "only one"),
        (["--format", "pdf"], "markdown"),
        (["--about", " "], "question"),
    ],
)
def test_a_bad_value_is_bad_usage_and_gets_the_allowed_ones(cli, call, options, allowed):
    result = cli("summarize", call, *options)
    assert (result.status, result.out) == (2, "")
    assert allowed in result.err.splitlines()[-1]


def test_bad_input_gets_one_line(cli, call):
    cli("summarize", "Bmr13").assert_one_line("nearest: Bmr013")
    cli("summarize", "x" * 5000).assert_one_line("no file")
    cli("summarize", call, "--transcript", "asr").assert_one_line("--asr")
    cli("keywords", call, "--stop-words", "lists/absent.txt").assert_one_line("absent.txt")


def test_an_option_that_changes_nothing_says_so(cli):
    assert "--transcript asr" in cli("summarize", SAMPLE, "--nbest", "3").err
    assert "--norm" in cli("summarize", SAMPLE, "--method", "mmr", "--norm", "mt").err
    assert cli("summarize", SAMPLE).err == ""


def test_text_is_in_columns(cli, call):
    assert cli("transcript", call).out.splitlines()[-2:] == [
        "1:05  Ilse  The spring exhibition needs forty glazed bowls and a new banner.",
        "1:11  Tomo  Okay.",
    ]


def test_clean_shortens_the_text_but_json_keeps_the_exact_one(cli, call):
    options = (call, "--ratio", "1", "--clean")
    assert "we we" not in cli("summarize", *options).out.lower()
    [line] = [line for line in cli("summarize", *options, *JSON).json["summary"] if "decided" in line["text"]]
    assert line["text"].startswith("Um, we we decided")
    assert line["clean"].lower().startswith("we decided")


def test_a_question(cli, call):
    assert "exhibition" in texts(cli("summarize", call, "--about", "the exhibition", *JSON))[0]
    unanswered = cli("summarize", call, "--about", "submarine warfare", *JSON)
    assert texts(unanswered) == []
    assert "nothing was said" in unanswered.err


@pytest.mark.parametrize("method", ["phrases", "tfidf"])
def test_keywords_cover_the_meeting_and_obey_top_and_stop_words(cli, write, method):
    def topics(*options):
        return cli("keywords", SAMPLE, "--keywords", method, "--top", "3", *JSON, *options).json["topics"]

    ids = [u["id"] for u in cli("transcript", SAMPLE, *JSON).json["utterances"]]
    found = topics()
    assert [at for t in found for at in ids[ids.index(t["first"]) : ids.index(t["last"]) + 1]] == ids
    assert {len(topic["keywords"]) for topic in found} == {3}
    best = found[0]["keywords"][0]["text"]
    stopped = topics("--stop-words", f"acme, {best}")
    assert best not in [keyword["text"] for keyword in stopped[0]["keywords"]]
    assert stopped == topics("--stop-words", write("stop.txt", f"acme\n{best}\n"))


def test_an_agenda_gives_the_topics(cli, call, write):
    topics = cli("keywords", call, "--topics", write("agenda.txt", "0:00 Kiln\n1:00 Show\n"), *JSON).json[
        "topics"
    ]
    assert [(topic["title"], topic["start"]) for topic in topics] == [("Kiln", 1), ("Show", 65.5)]


def test_the_minutes_hold_what_the_other_commands_print(cli):
    minutes = cli("minutes", SAMPLE, "--top", "2", *JSON).json
    assert minutes["summary"] == cli("summarize", SAMPLE, *JSON).json["summary"]
    items = [item for section in ("decisions", "actions", "problems") for item in minutes[section]]
    assert 0 < len(items) <= 6
    assert all(item.keys() >= QUOTE for item in items)
    text = " ".join(cli("minutes", SAMPLE, "--top", "2", "--full").out.split())
    assert all(item["brief"] in text for item in items)
    assert all(line["text"] in text for line in minutes["summary"])


def test_the_transcript_gives_either_side_and_cuts_the_lists(cli):
    human = cli("transcript", SAMPLE, *JSON).json["utterances"]
    heard = cli("transcript", SAMPLE, "--transcript", "asr", "--nbest", "2", *JSON).json["utterances"]
    assert [u["hypotheses"] for u in heard] == [u["hypotheses"][:2] for u in human]
    assert all(u["text"] == u["hypotheses"][0]["text"] for u in heard if u["hypotheses"])


def test_standard_input(cli, call, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(call.read_bytes())))
    assert cli("summarize", "-").out == cli("summarize", call).out != ""


def test_commands_apply_saved_edits_and_say_so(cli, call):
    plain = cli("summarize", call, "--lines", "2", *JSON)
    meeting = read_file(call)
    edits = Edits(meeting)
    edits.toggle_pin(1)
    edits.toggle_drop([u.text for u in meeting.utterances].index(texts(plain)[0]))
    edits.rename("Tomo", "Tomo Ito")
    moved = call.rename("moved.vtt")
    edited = cli("summarize", moved, "--lines", "2", *JSON)
    assert sorted(texts(edited)) == sorted(["Okay.", texts(plain)[1]])
    assert "1 pinned, 1 dropped, 1 renamed" in edited.err
    assert "Tomo Ito" in cli("transcript", moved).out
    ignored = cli("summarize", moved, "--lines", "2", "--no-edits", *JSON)
    assert (texts(ignored), ignored.err) == (texts(plain), "")


def test_meeting_hands_its_options_to_the_browser(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("meetsum_tui.browser.app.run_browser", lambda request, _: opened.append(request))
    cli("meeting", SAMPLE, "--at", "1:02:03", "--lines", "4", "--stop-words", "a,b")
    cli()
    assert opened == [OpenRequest(SAMPLE, Settings(size=Size(4, "lines")), 3723, stop_words=("a", "b")), None]
    assert cli("meeting", SAMPLE, "--at", "soon").status == 2


def test_train_writes_a_model_and_replaces_none_unasked(cli, corpora, monkeypatch):
    monkeypatch.setattr("meetsum_core.corpus.catalog.names", lambda *_: ["ES2002a", "ES2002b"])
    options = ("train", "--part", "words", "--output", "models", *JSON)
    [model] = cli(*options).json["models"]
    assert (model["path"], model["meetings"]) == ("models/words.npz", 2)
    cli(*options).assert_one_line("--force")
    assert cli(*options, "--force").json["models"] == [model]


class TestAwkwardMeetings:
    def test_one_sentence_is_its_own_summary(self, cli, write):
        path = write("a.txt", "Odile: The greenhouse roof needs new panels.\n")
        assert texts(cli("summarize", path, *JSON)) == ["The greenhouse roof needs new panels."]

    @pytest.mark.parametrize("format", ["text", "markdown", "html", "csv"])
    def test_only_stop_words(self, cli, write, format):
        path = write("a.txt", "Odile: And so it is.\nBram: It is, it is.\n")
        assert [topic["keywords"] for topic in cli("keywords", path, *JSON).json["topics"]] == [[]]
        assert "it is" in cli("minutes", path, "--full", "--format", format).out

    @pytest.mark.parametrize("command", ["summarize", "minutes", "keywords", "transcript", "meeting"])
    def test_an_empty_file(self, cli, write, command):
        cli(command, write("a.txt", "")).assert_one_line("a.txt", "no speech")

    def test_no_punctuation(self, cli, write):
        said = [
            "the orchard pump failed again last night and the lower field stayed dry",
            "we will rent a spare pump until the new orchard pump is delivered",
            "somebody left a blue raincoat in the packing shed on friday",
        ]
        segments = [{"start": 9 * n, "end": 9 * n + 5, "text": text} for n, text in enumerate(said)]
        path = write("a.json", json.dumps({"segments": segments}))
        [line] = texts(cli("summarize", path, "--lines", "1", *JSON))
        assert line in said

    def test_a_repeated_sentence_is_quoted_once(self, cli, write):
        permit, survey = "The harbor permit expires in June.", "Renewal needs a fresh depth survey."
        boat = "The survey boat is booked for May."
        path = write(
            "a.txt", f"Odile: {permit}\nBram: {permit}\nIlse: {survey}\nOdile: {permit}\nTomo: {boat}\n"
        )
        assert sorted(texts(cli("summarize", path, "--lines", "3", *JSON))) == [survey, permit, boat]

    def test_forms_of_a_word_are_one_keyword(self, cli, write):
        text = "Ilse: The invoice is late.\nTomo: Invoices are often late.\n"
        text += "Ilse: Send the invoices to the auditor.\n"
        [topic] = cli("keywords", write("a.txt", text), *JSON).json["topics"]
        assert sum(k["text"] in ("invoice", "invoices", "Invoices") for k in topic["keywords"]) == 1

    def test_ties_fall_the_same_way_on_every_run(self, program, write):
        path = write(
            "a.txt",
            "Ilse: Copper arrived.\nTomo: Timber vanished.\nBram: Granite cracked.\nOdile: Canvas faded.\n",
        )
        runs = [program("minutes", path, *JSON, env={"PYTHONHASHSEED": seed}).json for seed in "0123"]
        assert runs == [runs[0]] * 4


def test_cleaning_leaves_a_short_line_of_a_german_meeting_alone(cli, write):
    path = write(
        "de.txt",
        "Jan: Wir müssen über die Brücke und das Geld sprechen, das ist klar.\nEva: Er hat das Budget.",
    )
    assert "Er hat das Budget." in cli("transcript", path, "--clean").out


def test_piped_minutes_are_a_page_and_a_piped_summary_is_one_line_a_quote(cli):
    assert max(map(len, cli("minutes", "orchard-planning").out.splitlines())) <= 80
    assert len(cli("summarize", "orchard-planning", "--lines", 30).out.splitlines()) == 30


def test_minutes_in_another_language_do_not_claim_that_nothing_was_decided(cli, write):
    talk = "Anna: Wir haben beschlossen, dass die Werkstatt im Mai öffnet.\nBernd: Das ist gut.\n"
    minutes = cli("minutes", write("werkstatt.txt", talk)).out
    assert "only in English" in minutes
    assert "None found" not in minutes
    assert "only in English" in cli("decisions", "werkstatt.txt").err
    assert "only in English" in cli("ask", "What did we decide?", "werkstatt.txt").err
    mixed = talk + "Sam: I will send you the quote for the new benches by Thursday.\n"
    assert "only in the English parts" in cli("minutes", write("mixed.txt", mixed)).out
