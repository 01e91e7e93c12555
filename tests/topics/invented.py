"""Small invented meetings for the tests of topics and keywords."""

from meetsum_core.analysis import Analysis
from meetsum_core.meeting import Meeting, Utterance
from meetsum_core.settings import Settings

# For each language: what is said, a keyword that it must give, and words that it must not.
FOREIGN = {
    "de": (
        """Wir müssen heute über den Umzug der Werkstatt sprechen. Die neue Werkstatt ist größer, aber die
        Miete ist auch höher. Ich finde, dass die Miete für uns zu hoch ist. Der Vermieter will den Vertrag
        bis Freitag haben. Dann sollten wir den Vertrag noch einmal prüfen und
        über die Miete verhandeln.""",
        "Miete",
        "die der wir ist und den über",
    ),
    "es": (
        """Hoy vamos a hablar del sistema de riego. El sistema de riego tiene una fuga en la parcela norte. La
        cosecha de aceitunas se puede perder si no llega el agua. Yo creo que el presupuesto alcanza para una
        bomba. Entonces compramos la bomba con el presupuesto de la cosecha.""",
        "sistema de riego",
        "el la de que una para con",
    ),
    "fr": (
        """Nous devons parler de l'éclairage du musée. Je pense que l'éclairage abîme les tableaux. C'est
        vrai, et les tableaux sont dans la grande salle. Il faut qu'on demande un devis pour un autre
        éclairage. Le devis sera prêt avant l'ouverture du musée.""",
        "éclairage",
        "le les nous de que c'est qu'on l'éclairage",
    ),
    "ru": (
        """Сегодня мы обсудим ремонт склада. Я думаю, что смета на ремонт слишком большая. Но крыша склада уже
        протекает, и это нельзя откладывать. Тогда мы попросим подрядчика пересчитать смету. Подрядчик сказал,
        что ремонт крыши займёт две недели.""",
        "ремонт",
        "мы что это на и но",
    ),
    "hi": (
        """आज हम गोदाम की मरम्मत पर बात करेंगे। गोदाम की छत से पानी टपक रहा है। मरम्मत का बजट बहुत कम है।
        ठेकेदार ने कहा है कि छत का काम दो हफ़्ते में होगा। तो हम ठेकेदार से गोदाम का नया बजट माँगेंगे।""",
        "गोदाम",
        "की का है से में हम",
    ),
    "zh": (
        """我们今天要讨论新仓库的预算。我觉得仓库的租金太高了。供应商已经把报价单发过来了。
        那我们下周再和供应商谈一下租金。好的，仓库的预算就先这样定了。""",
        "仓库",
        "我们 的 了 仓 库",
    ),
    "ja": (
        """今日は新しい倉庫の予算について話します。倉庫の家賃が高すぎると思います。
        スケジュールも遅れていますね。では、来週もう一度予算とスケジュールを確認しましょう。倉庫の契約はその後です。""",
        "倉庫",
        "の は ます す 倉 庫",
    ),
}


def meeting_of(*lines):
    """Each line is `text` or `Speaker: text`."""
    parts = (line.rpartition(": ") for line in lines)
    return Meeting(
        "invented", tuple(Utterance(f"u{n}", text, who or None) for n, (who, _, text) in enumerate(parts))
    )


def foreign_meeting(code):
    text = " ".join(FOREIGN[code][0].split())
    for stop in ".。।":
        text = text.replace(stop, f"{stop}\n")
    return meeting_of(*(line.strip() for line in text.splitlines()))


def keywords_of(meeting, stop_words=(), **settings):
    topics = Analysis(meeting, stop_words=stop_words).view(Settings(**settings)).topics
    return [keyword.text for topic in topics for keyword in topic.keywords]
