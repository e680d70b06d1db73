"""Small catalogs of a user's own, in languages that are written from right to left."""

import json

from loomwire_i18n import set_language
from loomwire_i18n.catalog import user_catalogs

LANGUAGES = ("ar", "he", "ur")
SENTENCES = {
    "run.of_flow": ("التشغيل {{run}} من {{flow}}", "הרצה {{run}} של {{flow}}", "{{flow}} کا اجرا {{run}}"),
    "summary.foreach": ("{{item}} في {{items}}", "{{item}} מתוך {{items}}", "{{items}} میں {{item}}"),
    "view.inbox": ("الوارد", "דואר נכנס", "ان باکس"),
    "inbox.approve": ("موافقة", "אישור", "منظور کریں"),
    "inbox.reject": ("رفض", "דחייה", "مسترد کریں"),
    "palette.search": ("ابحث في العقد", "חיפוש צמתים", "نوڈ تلاش کریں"),
    "approval_mail.subject": ("للموافقة: {{title}}", "לאישור: {{title}}", "منظوری کے لیے: {{title}}"),
}


def speak(code, monkeypatch):
    """All other sentences fall back to English."""
    user_catalogs().mkdir(parents=True, exist_ok=True)
    sentences = {key: texts[LANGUAGES.index(code)] for key, texts in SENTENCES.items()}
    (user_catalogs() / f"{code}.json").write_text(json.dumps(sentences))
    monkeypatch.setenv("LOOMWIRE_LANG", code)
    set_language(code)
