import pytest

from companion.preferences import read_preferences
from tests.fake_portaudio import HDMI, JACK, USB_HEADSET, USB_SPEAKER, install_fake_portaudio
from tests.ui.kiosk.test_look import check
from ui.kiosk.app import connect_devices


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
def test_the_output_is_named_changed_and_remembered_across_renumbering(
    start_kiosk, qtbot, monkeypatch, tmp_path, home, size
):
    portaudio = install_fake_portaudio(monkeypatch, tmp_path, HDMI, JACK, USB_SPEAKER, USB_HEADSET)
    monkeypatch.setattr("hardware.pi.has_pins", lambda: False)

    def open_sound_topic():
        kiosk = start_kiosk(size=size)
        kiosk.window.give(lambda: connect_devices(kiosk.kiosk, "off"))
        kiosk.tap("Settings", "Self-test", "Sound")
        qtbot.waitUntil(lambda: "Sound goes to" in kiosk.words)
        return kiosk

    kiosk = open_sound_topic()
    assert "UACDemoV1.0" in kiosk.words
    check(kiosk)
    kiosk.tap("Change the output")
    check(kiosk)
    kiosk.tap("Studio Headset")
    qtbot.waitUntil(lambda: kiosk.kiosk.devices.speaker.idle and "Studio Headset" in kiosk.words)
    assert list(portaudio.frame_counts) == [USB_HEADSET]
    kiosk.window.close()

    portaudio.set_cards(HDMI, USB_SPEAKER, None, None, USB_HEADSET)
    kiosk = open_sound_topic()
    assert "the USB output “Studio Headset”" in kiosk.words
    portaudio.set_cards(HDMI, USB_SPEAKER)
    qtbot.waitUntil(lambda: "does not answer" in kiosk.words)
    check(kiosk)
    kiosk.tap("Change the output", "Automatic")
    assert read_preferences(home, pytest.fail).sound_output == ""
