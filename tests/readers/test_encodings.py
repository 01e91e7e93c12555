import pytest

from meetsum_core.errors import InputError
from meetsum_core.ingest import read_bytes
from readers.reading import read, said, texts

SPEECH = "Måns: The crème brûlée is £4 – it’s a façade.\nNoël: Déjà vu.\n"
HEARD = [("Måns", "The crème brûlée is £4 – it’s a façade."), ("Noël", "Déjà vu.")]


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp1250", "Paweł", "Mąka przyjdzie w środę, więc piekarnia będzie już działać."),
        ("cp1251", "Иван", "Смету утвердили вчера, начнём работу в пятницу."),
        ("cp1252", "José", "Mañana compramos el horno."),
        ("cp1254", "Ayşe", "Fırını pazartesi günü alacağız, değil mi?"),
        ("shift_jis", "田中", "会議は金曜日です。"),
        ("gbk", "王", "会议推迟到周五，我们下周再讨论预算。"),
        ("cp949", "김", "회의는 금요일이고 예산을 확인합시다."),
    ],
)
def test_a_code_page_opens_with_a_notice(encoding, name, text):
    meeting = read(f"{name}: {text}".encode(encoding))
    assert [(u.speaker, u.text) for u in meeting.utterances] == [(name, text)]
    assert "--encoding" in meeting.notices[0]


def test_one_foreign_name_after_hours_of_english():
    file = "Ilse: The oven is warm.\n" * 9000 + "Иван Петров: Смету утвердили вчера."
    assert read(file.encode("cp1251")).speakers == ("Ilse", "Иван Петров")


def test_a_named_encoding_overrides_the_guess():
    meeting = read_bytes("Ana: Å på ö.".encode("cp850"), "a", "cp850")
    assert (meeting.utterances[0].text, meeting.notices) == ("Å på ö.", ())
    for wrong in ("klingon", "base64"):
        with pytest.raises(InputError, match=wrong):
            read_bytes(b"Ana: Yes.", "a", wrong)


def test_a_stray_byte_spoils_nothing_else():
    file = SPEECH.encode() + "Noël: Yes.".encode("cp1252")
    assert said(file) == [*HEARD, ("Noël", "Yes.")]
    assert "1 character" in read(file).notices[0]


def test_a_file_cut_inside_a_character():
    assert said((SPEECH + "Måns: It’").encode()[:-1])[:2] == HEARD


def test_a_character_split_between_tokens():
    file = '{"transcription": [{"offsets": {"from": 0, "to": 900}, "text": " Süße Brötchen.", "tokens": ['
    tokens = b'{"text": " S\xc3"}, {"text": "\xbc\xc3\x9fe"}, {"text": " Br\xc3\xb6tchen."}]}]}'
    assert texts(file.encode() + tokens) == ["Süße Brötchen."]


def test_text_that_another_program_garbled():
    assert said(SPEECH.encode().decode("cp1252")) == HEARD
    assert read(SPEECH).notices == ()
