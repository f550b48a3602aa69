import re

import pypdfium2

from tests.arm.commands import run_on_host
from ui.printing import delivery
from ui.printing.papers import Paper


def extract_page_words(pdf_path):
    """Return each page's words. Punctuation is omitted, because its encoding depends on the font's version."""
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf_path))
    return [re.findall(r"[A-Za-z0-9]+", text) for text in texts]


def extract_font_names(pdf_path):
    return set(re.findall(rb"/FontName /\w+\+(\S+)", pdf_path.read_bytes()))


def test_a_set_prints_with_the_same_words_and_fonts_as_on_the_host(tmp_path):
    arm_path, host_path = delivery.make("skies", Paper.A4, tmp_path), tmp_path / "host.pdf"
    run_on_host("print", "skies", "--out", host_path)
    page_words = extract_page_words(arm_path)
    assert "Islands" in page_words[0]
    assert page_words == extract_page_words(host_path)
    assert extract_font_names(arm_path) == extract_font_names(host_path) != set()
