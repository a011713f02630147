"""Every message is marked, and po/ja.po translates it. `make update-po` adds the new ones."""

import re
import subprocess
import unittest

from program import SOURCE

LITERALS = r'(?:"(?:\\.|[^"\\\n])*"\s*)+'
TOKEN = re.compile(rf"//.*|'(?:\\.|[^'])'|({LITERALS})")
PROSE = re.compile(r"(?i)(?:^| )(?:the|an?|is|are|was|has|of|not|no|and|with|for|from|by)(?: |$)")
# These take the Japanese and the English side by side, or are not for people.
UNMARKED_CALLS = re.compile(r"(?:record_add_doubt|record_add_open_ending|assert|\benglish)\b[^;]*$")


def joined(literals):
    return "".join(re.findall(r'"((?:\\.|[^"\\\n])*)"', literals))


def entries(text):
    """From (context, English) to the fields of each entry but the header."""
    found = {}
    for block in text.split("\n\n")[1:]:
        fields = re.findall(rf"(?m)^(msg\w+)(?:\[0\])? ({LITERALS})", block)
        entry = {name: joined(value) for name, value in fields}
        entry["fuzzy"] = bool(re.search(r"(?m)^#,.*fuzzy", block))
        found[entry.get("msgctxt"), entry["msgid"]] = entry
    return found


class Catalogue(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.messages = entries(subprocess.check_output([SOURCE / "po/extract"], encoding="utf-8"))
        cls.catalogue = entries((SOURCE / "po/ja.po").read_text(encoding="utf-8"))

    def test_every_message_is_translated(self):
        self.assertGreater(len(self.messages), 1000)
        done = {key for key, it in self.catalogue.items() if it["msgstr"] and not it["fuzzy"]}
        self.assertEqual([key for key in self.messages if key not in done], [])

    def test_no_translation_is_left_over(self):
        self.assertEqual([key for key in self.catalogue if key not in self.messages], [])

    def test_a_translation_keeps_placeholders_options_and_its_line_end(self):
        # msgfmt checks the formats of printf.
        for (_, english), entry in self.catalogue.items():
            with self.subTest(english):
                for kept in r"\{\w+\}", r"--[a-z][a-z-]+", r"\\n$":
                    self.assertEqual(*(set(re.findall(kept, it)) for it in (english, entry["msgstr"])))

    def test_no_sentence_is_unmarked(self):
        marked = {entry.get(name) for entry in self.messages.values() for name in entry}
        unmarked = []
        for path in sorted(SOURCE.glob("src/**/*.[ch]")):
            name = str(path.relative_to(SOURCE / "src"))
            if not re.match(r"api/|cards/|cli/(?!usi/)|play/|report/", name):
                continue
            source = path.read_text(encoding="utf-8")
            for match in TOKEN.finditer(source):
                text = joined(match[1] or "")
                before = source[max(match.start() - 200, 0) : match.start()]
                is_prose = " " in text and PROSE.search(text)
                if is_prose and text not in marked and not UNMARKED_CALLS.search(before):
                    unmarked.append(f"{name}: {text}")
        self.assertEqual(unmarked, [])
