"""What a new site starts with. Moderators rewrite these in the admin, and their words stay."""

from typing import Any

from django.apps.registry import Apps

from players.models import BanReason, BotProfile

BOTS = {
    "1": (
        ("Bot · Sleepy", "Uykucu Bot"),
        (
            "Plays with one eye shut, and is glad when you win.",
            "Tek gözü kapalı oynar, sen kazanınca sevinir.",
        ),
    ),
    "easy": (
        ("Bot · Easy", "Kolay Bot"),
        (
            "Still learning, and often misses a capture.",
            "Daha öğreniyor, fırsatları sık sık kaçırır.",
        ),
    ),
    "medium": (
        ("Bot · Medium", "Orta Bot"),
        ("Looks a move or two ahead.", "Bir iki hamle sonrasını görür."),
    ),
    "4": (
        ("Bot · Greedy", "Obur Bot"),
        (
            "Plans well, until it sees a big pile of stones.",
            "Güzel plan yapar ama çok taş görünce dayanamaz.",
        ),
    ),
    "5": (
        ("Bot · Wary", "Temkinli Bot"),
        (
            "Counts twice before it sows. Now and then it still miscounts.",
            "Dağıtmadan önce iki kez sayar. Yine de arada bir yanılır.",
        ),
    ),
    "6": (
        ("Bot · Cunning", "Kurnaz Bot"),
        (
            "Sets traps, and can't always resist one of yours.",
            "Tuzak kurar ama bazen seninkine de düşer.",
        ),
    ),
    "hard": (
        ("Bot · Hard", "Zor Bot"),
        ("Looks far ahead, and rarely forgives.", "Çok ileriyi görür, hatayı pek affetmez."),
    ),
    "perfect": (
        ("Bot · Perfect", "Kusursuz Bot"),
        (
            "Never loses. Can you hold it to a draw?",
            "Hiç yenilmez. Berabere kalabilir misin?",
        ),
    ),
}
BAN_REASONS = (
    ("Using a program to choose moves", "Hile programı kullanmak"),
    ("Leaving games or stalling on purpose", "Bilerek oyundan çıkmak ya da oyalamak"),
    ("An offensive name", "Uygunsuz kullanıcı adı"),
    ("Bothering other players", "Diğer oyuncuları rahatsız etmek"),
)


def create_first_texts(apps: Apps | None = None, **kwargs: Any) -> None:
    if apps and "botprofile" not in apps.all_models["players"]:
        return  # migrated back to before these tables
    for level, (name, description) in BOTS.items():
        texts = zip(
            ("name_en", "name_tr", "description_en", "description_tr"),
            name + description,
            strict=True,
        )
        BotProfile.objects.get_or_create(level=level, defaults=dict(texts))
    if not BanReason.objects.exists():
        for english, turkish in BAN_REASONS:
            BanReason.objects.create(**{"text_en": english, "text_tr": turkish})
