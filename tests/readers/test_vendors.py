import json
import random

import pytest

from meetsum_core.ingest import formats
from meetsum_core.ingest.formats import recognizers
from meetsum_core.ingest.formats.json_fields import Fields
from readers.examples import EVERY_TEXT, FIRST, RECOGNIZED, SECOND, WORDS, aws_items, google_words
from readers.reading import read, said, timed


def test_the_order_of_the_tables_does_not_matter(monkeypatch):
    expected = list(map(read, EVERY_TEXT.values()))
    monkeypatch.setattr(recognizers, "VENDORS", recognizers.VENDORS[::-1])
    for seed in range(3):
        monkeypatch.setattr(
            formats, "FORMATS", random.Random(seed).sample(formats.FORMATS, len(formats.FORMATS))
        )
        assert list(map(read, EVERY_TEXT.values())) == expected


def test_no_two_adapters_claim_one_file():
    for file in (file for _, file in RECOGNIZED.values() if isinstance(file, dict)):
        assert sum(vendor.matches(Fields(file)) for vendor in recognizers.VENDORS) <= 1


def test_amazon_s_channels_are_speakers_also_with_alternatives():
    results = RECOGNIZED["aws channels"][1]["results"]
    segments = [{"alternatives": [{"items": aws_items(words)}] * 2} for words in WORDS]
    assert said({"results": results | {"segments": segments}}) == [
        ("Channel 1", FIRST),
        ("Channel 2", SECOND),
    ]


def google(words, text=None, more=None, **result):
    return {"alternatives": [{"transcript": text, "words": google_words(words, **more or {})}], **result}


def test_google_repeats_each_channel_with_its_speakers():
    plain = [google(WORDS[at], text, channelTag=at + 1) for at, text in enumerate((FIRST, SECOND))]
    tagged = [google(WORDS[at], more={"speakerTag": 1}, channelTag=at + 1) for at in (0, 1)]
    assert said({"results": plain + tagged}) == [
        ("Speaker 1, channel 1", FIRST),
        ("Speaker 1, channel 2", SECOND),
    ]


def test_google_s_zeros_and_empty_labels_are_not_set():
    unset = {"speakerTag": 0, "speakerLabel": "", "confidence": 0.0}
    results = [google(WORDS[0], FIRST, unset, channelTag=0), google(WORDS[1], SECOND, unset, channelTag=0)]
    results.append(google(WORDS[0] + WORDS[1], "", unset | {"speakerTag": 2}, channelTag=0))
    results[0]["alternatives"][0]["confidence"] = 0.0
    assert said({"results": results}) == [("Speaker 2", FIRST), ("Speaker 2", SECOND)]
    assert [found[0].score for found in read({"results": results}).asr.lists] == [None, None]


def test_rev_s_display_names():
    monologues = RECOGNIZED["rev.ai"][1]["monologues"]
    named = [
        m | {"speaker_info": {"id": 1, "display_name": n}}
        for m, n in zip(monologues, ("Ana", "Bo"), strict=True)
    ]
    assert said({"monologues": named}) == [("Ana", FIRST), ("Bo", SECOND)]


def test_what_vosk_s_own_command_writes():
    terms = [{"confidence": 1.0, "start": s, "end": e, "text": w, "type": "WORD"} for w, s, e in WORDS[0]]
    monologue = {"speaker": {"id": "unknown", "name": None}, "start": 1, "end": 3, "terms": terms}
    assert timed({"schemaVersion": "2.0", "monologues": [monologue], "text": [FIRST]}) == [
        (None, 1, 3, FIRST)
    ]


def test_a_deepgram_stream_counts_only_its_final_results():
    def result(words, is_final):
        heard = [{"word": w.lower(), "punctuated_word": w, "start": s, "end": e} for w, s, e in words]
        return {
            "channel_index": [0, 1],
            "is_final": is_final,
            "channel": {"alternatives": [{"words": heard}]},
        }

    messages = [{"type": "SpeechStarted", "channel": [0, 1], "timestamp": 0}, result(WORDS[0][:2], False)]
    messages += [result(WORDS[0], True), result(WORDS[1], True), {"type": "Metadata", "channels": 1}]
    assert timed("\n".join(map(json.dumps, messages))) == [(None, 1, 3, FIRST), (None, 4, 6, SECOND)]


def test_youtube_s_json3():
    events = [
        {"tStartMs": 0, "dDurationMs": 9000, "id": 1},
        {"tStartMs": 1000, "dDurationMs": 5000, "segs": [{"utf8": FIRST[:3]}, {"utf8": FIRST[3:]}]},
        {"tStartMs": 3990, "aAppend": 1, "segs": [{"utf8": "\n"}]},
        {"tStartMs": 4000, "dDurationMs": 2000, "segs": [{"utf8": f">> {SECOND}"}]},
    ]
    assert timed({"events": events}) == [(None, 1, 4, FIRST), (None, 4, 6, SECOND)]


@pytest.mark.parametrize("speaker", [{"speaker_name": "Ana"}, {"speaker": {"name": "Ana"}}])
def test_json_that_only_resembles_whisper_s_keeps_its_speakers(speaker):
    assert said({"segments": [{"start": 1, "end": 3, "text": f" {FIRST}"} | speaker]}) == [("Ana", FIRST)]


def test_teams_metadata_in_cues():
    cue = json.dumps({"speakerName": "Ana", "spokenText": "Rye & <spelt>.", "spokenLanguage": "en-us"})
    assert timed(f"WEBVTT\n\n00:01.000 --> 00:03.000\n{cue}\n") == [("Ana", 1, 3, "Rye & <spelt>.")]


def test_nested_choices_labels_and_optional_words_in_stm():
    file = "b A ana 0 2 <female> rye { is / { was / @ } } (%HESITATION) late (um)\n"
    file += "b A bo 2 3 <O,F> { @ / so } yes"
    assert said(file) == [("ana", "rye is late um"), ("bo", "yes")]
