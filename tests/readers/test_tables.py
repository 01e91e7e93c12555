import pytest

from readers.reading import read, refusal, said, texts, timed


def test_rows_with_ids_keep_them_and_are_not_cut():
    meeting = read("id,text\na7,Yes. It is.\na7,Again.\n,No id.\nb1,\n")
    assert [(u.id, u.text) for u in meeting.utterances] == [
        ("a7", "Yes. It is."),
        ("a7#2", "Again."),
        ("3", "No id."),
        ("b1", ""),
    ]


def test_quoted_cells_hold_commas_quotes_and_line_breaks():
    assert said('speaker,text\n"Kamp, Ilse","It is ""hot"",\nvery hot."') == [
        ("Kamp, Ilse", 'It is "hot", very hot.')
    ]


def test_commas_typed_without_quotes_are_speech():
    assert texts("speaker,text\nIlse,Yes, it is, at 1,200 degrees.") == ["Yes, it is, at 1,200 degrees."]


@pytest.mark.parametrize("speech", ['"Hot" is the word.', '"Hot, she said.'])
def test_a_quotation_mark_in_a_tsv_is_speech(speech):
    assert texts(f"speaker\ttext\nIlse\t{speech}\nTomo\tYes.") == [speech, "Yes."]


def test_a_formula_guard_is_undone():
    assert texts("id,text\n1,'=SUM(A1)\n2,'Tis so.") == ["=SUM(A1)", "'Tis so."]


def test_missing_cells_stay_missing():
    assert timed("speaker,time,text\nIlse,NA,Yes.\n,0:07,No.") == [
        ("Ilse", None, None, "Yes."),
        (None, 7, None, "No."),
    ]


def test_large_seconds_are_not_taken_for_milliseconds():
    assert [turn[1] for turn in timed("start,end,text\n0,4,Yes.\n3600,3605,No.")] == [0, 3600]


@pytest.mark.parametrize(
    ("row", "problem"),
    [("Tomo,soon,No.", "time"), ("Tomo,4", "2 cells"), ('Tomo,4,"No.\nIlse,5,Yes.', "quotation mark")],
)
def test_a_damaged_row_is_named(row, problem):
    message = refusal(f"speaker,start,text\nIlse,1,Yes.\n{row}\n")
    assert "line 3" in message
    assert problem in message


@pytest.mark.parametrize(
    "file", ["speaker,start,end\nIlse,1,2", "a,b,c\n1,2,3\n4,5,6", "line,speaker\n1,Ilse\n2,Tomo"]
)
def test_a_table_without_speech(file):
    assert "no column of speech" in refusal(file)


def test_unix_times_count_from_the_first():
    assert [turn[1] for turn in timed("ts,text\n1772618531,Yes.\n1772618539,No.")] == [0, 8]


@pytest.mark.parametrize("form", ["{text},{speaker},{more}\n", "{speaker},{text},{more}\n"])
def test_a_filled_column_without_a_title_is_passed_over(form):
    turns = [("Ilse", "It is hot."), ("Tomo", "Yes."), ("Ilse", "Good.")]
    rows = [form.format(speaker=speaker, text=text, more="0.9") for speaker, text in turns]
    assert said(form.format(speaker="speaker", text="text", more="") + "".join(rows)) == turns


def test_speech_that_spilled_into_the_next_column_is_refused():
    assert "line 3" in refusal("text,speaker,\nIt is hot.,Ilse,\nYes, it is,Tomo\nGood.,Ilse,")


def test_a_column_of_times_is_never_taken_for_speech():
    assert "no column of speech" in refusal('"",speaker,time\n"1",Ilse,2:30 PM\n"2",Tomo,2:31 PM')
