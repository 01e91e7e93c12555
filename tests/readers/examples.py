"""One invented exchange in every format. Ilse speaks from second 1 to 3, and Tomo from 4 to 6."""

import json

FIRST, SECOND = "The kiln is repaired.", "Firing starts on Monday."
TURNS = [("Ilse", 1, 3, FIRST), ("Tomo", 4, 6, SECOND)]
WORDS = [
    [(word, start + at / 2, start + (at + 1) / 2) for at, word in enumerate(text.split())]
    for _, start, _, text in TURNS
]
NUMBERED = [
    (number, *turn[1:], words) for number, (turn, words) in enumerate(zip(TURNS, WORDS, strict=True), 1)
]


def each(template, joint="\n"):
    return joint.join(
        template.format(n=n, name=name, start=start, end=end, text=text)
        for n, (name, start, end, text) in enumerate(TURNS, 1)
    )


def bare(text):
    return text.lower().strip(".")


CUE = "00:00:0{start}.000 --> 00:00:0{end}.000"
WITH_NAMES_AND_ENDS = {
    "zoom vtt": "WEBVTT\n\n" + each("{n}\n" + CUE + "\n{name}: {text}\n"),
    "teams vtt": "WEBVTT\n\n" + each("7c1e44ab-90ff/1{n}-0\n" + CUE + "\n<v {name}>{text}</v>\n"),
    "styled vtt": "WEBVTT - Kiln\nKind: captions\n\n" + each(CUE + " line:0\n<v.loud {name}><i>{text}</i>\n"),
    "webex vtt": "WEBVTT\n\n" + each('{n} "{name}" (41{n}7755)\n' + CUE + "\n{text}\n"),
    "name in brackets": "WEBVTT\n\n" + each(CUE + "\n({name})\n{text}\n"),
    "srt": each("{n}\n00:00:0{start},000 --> 00:00:0{end},000\n{name}: {text}\n"),
    "srt with brackets": each("{n}\n00:00:0{start},000 --> 00:00:0{end},000\n[{name}] {text}\n"),
    "console in seconds": each("[{start}.00s -> {end}.00s] {name}: {text}"),
    "premiere": each("00:00:0{start}:00 - 00:00:0{end}:00\n{name}\n{text}\n"),
    "srt without blank lines": each("{n}\n00:00:0{start},000 --> 00:00:0{end},000\n{name}: {text}"),
    "sbv": each("0:00:0{start}.000,0:00:0{end}.000\n>> {name}: {text}\n"),
    "older teams": each("0:0:{start}.0 --> 0:0:{end}.0\n{name}\n{text}"),
    "console": each("[00:0{start}.000 --> 00:0{end}.000]  [{name}]: {text}"),
    "range": each("{name} (0:0{start} - 0:0{end}): {text}"),
    "csv": "Speaker Name,Start Time,End Time,Text\n" + each('{name},0:0{start},0:0{end},"{text}"'),
    "tsv": "id\tstart\tend\tspeaker\ttext\n" + each("k{n}\t{start}\t{end}\t{name}\t{text}"),
    "semicolons": "Kiln meeting;;;\n\nwho;START (s);END (s);Utterance\n;;;\n"
    + each("{name};{start},0;{end},0;{text}"),
    "milliseconds": "start\tend\tspeaker\ttext\n" + each("{start}000\t{end}000\t{name}\t{text}"),
    "duration": "speaker,start,duration,text\n" + each("{name},{start},2,{text}"),
    "no header": each("{start}\t{end}\t{name}\t{text}"),
    "markdown table": "| Start | End | Speaker | Text |\n|---|---|---|---|\n"
    + each("| {start} | {end} | {name} | {text} |"),
    "stm": ';; CATEGORY "0" "" ""\n' + each("kiln 1 {name} {start} {end} <o,f0,female> {text}"),
    "seglst": json.dumps(
        [
            {"session_id": "a", "speaker": n, "start_time": str(s), "end_time": e, "words": t}
            for n, s, e, t in TURNS[::-1]
        ]
    ),
    "json lines": each('{{"speaker": "{name}", "start": {start}, "end": {end}, "text": "{text}"}}'),
    "da": each("kiln.{n}\t{start}\t{end}\t{name}\tPM\tinf\t-1\t0\t{text}"),
}

WITH_NAMES_AND_STARTS = {
    "otter": "Kiln\nSUMMARY KEYWORDS\nkiln, firing\nSPEAKERS\nIlse, Tomo\n\n"
    + each("{name}  0:0{start}  \n{text}\n")
    + "\nTranscribed by https://otter.ai",
    "teams": "Kiln-Meeting Recording\nMarch 4, 2026, 4:29PM\n12m 3s\n\nIlse started transcription\n\n"
    + each("{name}   0:0{start}\n{text}\n")
    + "\nIlse stopped transcription",
    "teams on one line": each("{name}   0:0{start}{text}"),
    "teams copied": each("{name}\n0:0{start}\n{text}"),
    "time above name": each("00:00:0{start}\n{name}\n{text}\n"),
    "word": "Audio file\nkiln.m4a\nTranscript\n" + each("00:00:0{start} {name}\n{text}"),
    "rev": each("{name} (00:0{start}):\n{text}\n"),
    "gemini": "# Notes\n\nSummary: The kiln works.\n\n## Transcript\n\n"
    + each("### 00:00:0{start}\n\n**{name}:** {text} \\\n"),
    "bold": each("**{name}** [0:0{start}] {text}\n"),
    "time first": each("[00:00:0{start}] {name}: {text}"),
    "bare time first": each("0:0{start} {name}: {text}"),
    "time after name": each("{name} [0:0{start}]: {text}"),
    "time after colon": each("{name}: (0:0{start}) {text}"),
    "columns": each("0:0{start}  {name}  {text}"),
    "units": "speaker,time,transcript\n" + each("{name},0M {start}S,{text}"),
}

WITH_NAMES = {
    "lines": each("{name}: {text}"),
    "header": "Kiln meeting\nDate: 4 March 2026\nAttendees: Ilse, Tomo\n\n" + each("{name}: {text}\n"),
    "front matter": "---\ntitle: Kiln\ntags: clay\n---\n\n" + each("*{name}:* {text}"),
    "title with a colon": "Weekly sync: the kiln\n\nExported from a phone.\n\n" + each("{name}: {text}"),
    "bullets": "# Kiln\n\n" + each("- **{name}**: {text}"),
    "name above": each("{name}:\n{text}\n"),
    "bold name above": each("**{name}**\n{text}\n"),
    "no space": each("{name}:{text}"),
    "brackets": each("[{name}] {text}"),
    "tabs": each("{name}\t{text}"),
    "two columns": "Name,Text\n" + each("{name},{text}"),
}


def aws_items(words):
    items = [
        {
            "type": "pronunciation",
            "start_time": str(s),
            "end_time": str(e),
            "alternatives": [{"content": w.strip("."), "confidence": "0.5"}],
        }
        for w, s, e in words
    ]
    return [*items, {"type": "punctuation", "alternatives": [{"content": ".", "confidence": "0.0"}]}]


def cpp_span(start, end):
    return {"offsets": {"from": int(start * 1000), "to": int(end * 1000)}}


def cpp_tokens(words):
    halves = [half | cpp_span(s, e) for w, s, e in words for half in ({"text": " " + w[:2]}, {"text": w[2:]})]
    return [token | {"p": 0.5} for token in ({"text": "[_BEG_]"}, *halves)]


def google_words(words, **more):
    return [{"word": w, "startTime": f"{s}s", "endTime": f"{e}s", **more} for w, s, e in words]


GOOGLE = [
    {"alternatives": [{"transcript": t, "confidence": 0.5, "words": google_words(ws)}]}
    for *_, t, ws in NUMBERED
]
TAGGED = [word for n, *_, ws in NUMBERED for word in google_words(ws, speakerTag=n)]

# Each with the number of speakers that it names. Every confidence is 0.5.
RECOGNIZED = {
    "whisper": (
        0,
        {
            "text": "",
            "segments": [
                {"id": n, "start": s, "end": e, "text": " " + t, "avg_logprob": -0.693147}
                for n, s, e, t, _ in NUMBERED
            ],
        },
    ),
    "whisperx": (
        2,
        {
            "segments": [
                {
                    "start": s,
                    "end": e,
                    "text": t,
                    "speaker": f"SPEAKER_0{n}",
                    "words": [{"word": w, "start": a, "end": b, "score": 0.5} for w, a, b in ws],
                }
                for n, s, e, t, ws in NUMBERED
            ]
        },
    ),
    "whisper.cpp": (
        0,
        {
            "result": {"language": "en"},
            "transcription": [
                cpp_span(s, e) | {"text": " " + t, "tokens": cpp_tokens(ws)} for _, s, e, t, ws in NUMBERED
            ],
        },
    ),
    "aws": (
        2,
        {
            "results": {
                "transcripts": [{"transcript": f"{FIRST} {SECOND}"}],
                "items": aws_items(WORDS[0]) + aws_items(WORDS[1]),
                "speaker_labels": {
                    "segments": [
                        {"start_time": str(s), "end_time": str(e), "speaker_label": f"spk_{n}"}
                        for n, s, e, *_ in NUMBERED
                    ]
                },
            }
        },
    ),
    "aws channels": (
        2,
        {
            "results": {
                "transcripts": [],
                "items": aws_items(WORDS[0]) + aws_items(WORDS[1]),
                "channel_labels": {
                    "channels": [
                        {"channel_label": f"ch_{n}", "items": aws_items(ws)} for n, *_, ws in NUMBERED[::-1]
                    ]
                },
            }
        },
    ),
    "google": (0, {"name": "7", "done": True, "response": {"results": GOOGLE}}),
    "google diarized": (2, {"results": [*GOOGLE, {"alternatives": [{"words": TAGGED}]}]}),
    "google diarized in its last phrase": (
        2,
        {
            "results": [
                GOOGLE[0],
                {"alternatives": [{"transcript": SECOND, "confidence": 0.5, "words": TAGGED}]},
            ]
        },
    ),
    "google v2": (
        2,
        {
            "results": {
                "gs://a/b.wav": {
                    "transcript": {
                        "results": [
                            {
                                "alternatives": [
                                    {
                                        "transcript": t,
                                        "confidence": 0.5,
                                        "words": [
                                            {
                                                "word": w,
                                                "startOffset": f"{a}s",
                                                "endOffset": f"{b}s",
                                                "speakerLabel": str(n),
                                            }
                                            for w, a, b in ws
                                        ],
                                    }
                                ]
                            }
                            for n, _, _, t, ws in NUMBERED
                        ]
                    }
                }
            }
        },
    ),
    "azure batch": (
        2,
        {
            "combinedRecognizedPhrases": [{"display": f"{FIRST} {SECOND}"}],
            "recognizedPhrases": [
                {
                    "speaker": n,
                    "offset": f"PT{s}S",
                    "duration": "PT2S",
                    "nBest": [{"confidence": 0.5, "lexical": bare(t), "display": t}],
                }
                for n, s, _, t, _ in NUMBERED
            ],
        },
    ),
    "azure real time": (
        2,
        [{"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0, "Duration": 9}]
        + [
            {
                "SpeakerId": f"Guest-{n}",
                "Offset": s * 10**7,
                "Duration": 2 * 10**7,
                "NBest": [{"Confidence": 0.5, "Display": t}],
            }
            for n, s, _, t, _ in NUMBERED
        ],
    ),
    "azure fast": (
        2,
        {
            "combinedPhrases": [{"text": FIRST}],
            "phrases": [
                {
                    "speaker": n,
                    "offsetMilliseconds": s * 1000,
                    "durationMilliseconds": 2000,
                    "text": t,
                    "confidence": 0.5,
                }
                for n, s, _, t, _ in NUMBERED
            ],
        },
    ),
    "deepgram": (
        2,
        {
            "results": {
                "channels": [
                    {
                        "alternatives": [
                            {
                                "transcript": bare(f"{FIRST} {SECOND}"),
                                "words": [
                                    {
                                        "word": bare(w),
                                        "punctuated_word": w,
                                        "start": a,
                                        "end": b,
                                        "confidence": 0.5,
                                        "speaker": n - 1,
                                    }
                                    for n, *_, ws in NUMBERED
                                    for w, a, b in ws
                                ],
                            }
                        ]
                    }
                ]
            }
        },
    ),
    "assemblyai": (
        2,
        {
            "text": f"{FIRST} {SECOND}",
            "utterances": None,
            "words": [
                {
                    "text": w,
                    "start": int(a * 1000),
                    "end": int(b * 1000),
                    "confidence": 0.5,
                    "speaker": "AB"[n - 1],
                }
                for n, *_, ws in NUMBERED
                for w, a, b in ws
            ],
        },
    ),
    "rev.ai": (
        2,
        {
            "monologues": [
                {
                    "speaker": n,
                    "elements": [
                        element
                        for w, a, b in ws
                        for element in (
                            {"type": "text", "value": w.strip("."), "ts": a, "end_ts": b, "confidence": 0.5},
                            {"type": "punct", "value": "." if "." in w else " "},
                        )
                    ],
                }
                for n, *_, ws in NUMBERED
            ]
        },
    ),
    "vosk": (
        0,
        '{"partial": "the"}\n'
        + "\n".join(
            json.dumps(
                {"result": [{"conf": 0.5, "start": a, "end": b, "word": w} for w, a, b in ws], "text": t},
                indent=2,
            )
            for *_, t, ws in NUMBERED
        )
        + '\n{"text": ""}',
    ),
    "ctm": (0, "\n".join(f"kiln A {a} {b - a} {w} 0.5" for ws in WORDS for w, a, b in ws)),
    "table": (2, "speaker,start,end,text,confidence\n" + each("{name},{start},{end},{text},50%")),
}

EVERY_TEXT = {
    **WITH_NAMES_AND_ENDS,
    **WITH_NAMES_AND_STARTS,
    **WITH_NAMES,
    **{
        kind: file if isinstance(file, str) else json.dumps(file, indent=1)
        for kind, (_, file) in RECOGNIZED.items()
    },
    "kaldi": each("kiln-00{n} {text}"),
    "kaldi n-best": each("kiln_{n}-1 {text}\nkiln_{n}-2 {text} Uh."),
}
