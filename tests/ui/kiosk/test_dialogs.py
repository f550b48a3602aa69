import pytest

from ui.kiosk.screens.dialogs import AreYouSure, Message

SHEETS = Message, lambda kiosk, text: AreYouSure(kiosk, "Sure?", text, "Hold", lambda: None)


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_sheet_grows_with_its_text_which_keeps_its_size(kiosk, sheet):
    lowest = []
    for text in "Saved.", "A line.\n" * 5 + "The last.":
        kiosk.kiosk.open(screen := sheet(kiosk.kiosk, text))
        kiosk.wait()
        assert kiosk.window.texts[text].size == 18
        lowest.append(max(target.box.bottom for target in kiosk.kiosk.controls.targets))
        screen.close()
    assert lowest[0] < lowest[1]
