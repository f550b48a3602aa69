"""Where phones join: the codes to scan, and the seats, which are granted here for all to see."""

import math
from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage

from companion.buttons import Button, Control
from companion.engine.words import Seat
from hardware.hotspot import ADDRESS, HotspotCredentials, read_credentials
from ui.kiosk.box import Box
from ui.kiosk.canvas import Canvas
from ui.kiosk.controls import SMALLEST, Target
from ui.kiosk.screen import Screen
from ui.kiosk.screens.dialogs import AreYouSure
from ui.kiosk.widgets.buttons import button, plate
from ui.kiosk.widgets.marks import badge

if TYPE_CHECKING:
    from ui.kiosk.kiosk import Kiosk
    from ui.phones.party import Party

NO_NETWORK = "The kiosk is on no network. Connect it to Wi-Fi, or make it a hotspot, and look again."
STEP_CODE_SIZE = 140
"""Four layout units for each module of the Wi-Fi code, its border included, and 3.6 for the page's code."""


def draw_qr_code(canvas: Canvas, box: Box, text: str) -> None:
    canvas.stamp(box, ("code", text), partial(_render_qr_code, text=text))


def _render_qr_code(canvas: Canvas, box: Box, text: str) -> None:
    import segno

    rows = [bytes(0 if dark else 255 for dark in row) for row in segno.make_qr(text).matrix_iter(border=3)]
    pixels, size = b"".join(rows), len(rows)
    canvas.painter.drawImage(QRectF(*box), QImage(pixels, size, size, size, QImage.Format.Format_Grayscale8))


def _get_origin(url: str) -> str:
    return f"http://{urlsplit(url).netloc}"


class JoiningScreen(Screen):
    def __init__(self, kiosk: "Kiosk", party: "Party") -> None:
        super().__init__(kiosk)
        self.party, self.urls = party, kiosk.phones.urls
        self._credentials = read_credentials()
        self._seen: dict[Seat, object] = {}
        self._replaced = 0

    @property
    def moment(self) -> Hashable:
        """A tap that was meant for one phone's request must not grant another's for the same seat."""
        requests = self.party.requests
        self._replaced += any(self._seen.get(seat, request) is not request for seat, request in requests.items())
        self._seen.update(requests)
        return self._replaced

    @property
    def _active_credentials(self) -> HotspotCredentials | None:
        """The hotspot's credentials, if the URL shown has its address, which exists only while the hotspot is up."""
        return self._credentials if self.urls and urlsplit(self.urls[0]).hostname == ADDRESS else None

    def pressed(self, button: Button) -> None:
        if isinstance(button, Control):
            super().pressed(button)
            return
        for seat, player in enumerate(self.party.table.sight.players):
            if player.colour == button and seat not in self.party.seats.taken:
                self.party.grant(seat)

    def draw(self, canvas: Canvas) -> None:
        end, body = self.page(canvas, "Use phones")
        button(canvas, end, "Turn phones off", self._ask_to_turn_off, "cellphone-off")
        credentials = self._active_credentials
        left, right = body.cut_left(256, 10) if credentials else body.cut_left(240, 16)
        bar, left = left.cut_bottom(56, 6)
        if credentials:
            self._draw_hotspot_steps(canvas, left, credentials)
        else:
            self._code(canvas, left)
        if len(self.urls) != 1:
            other, bar = bar.cut_left(100, 6)
            button(canvas, other, "Other network" if self.urls else "Look again", self._other_network, size=14)
        button(canvas, bar, "Play", self.close, primary=True)
        sight = self.party.table.sight
        seats = [seat for seat in range(len(sight.players)) if seat not in sight.view.out]
        columns = 1 if len(seats) <= 5 else 2
        for cell, seat in zip(right.grid(columns, max(4, math.ceil(len(seats) / columns))), seats, strict=False):
            self._seat(canvas, cell, seat)

    def _code(self, canvas: Canvas, box: Box) -> None:
        code, words = box.cut_top(box.w, 4)
        if not self.urls:
            canvas.panel(code, canvas.palette.panel, canvas.palette.warning)
            canvas.text(code.inset(16), NO_NETWORK, 19, align="centre")
            return
        draw_qr_code(canvas, code, self.urls[0])
        address, words = words.cut_top(26)
        canvas.text(address, _get_origin(self.urls[0]), 17, canvas.palette.gold, "bold", "centre")
        text = "Join the kiosk's Wi-Fi and scan.\nPick a seat, then confirm it here."
        canvas.text(words, text, 15, canvas.palette.soft, align="centre")

    def _draw_hotspot_steps(self, canvas: Canvas, box: Box, credentials: HotspotCredentials) -> None:
        from segno.helpers import make_wifi_data

        url, palette = self.urls[0], canvas.palette
        wifi_step, page_step = box.grid(1, 2, 4)
        # The codes are in opposite corners, so that a phone's camera can frame one without the other.
        wifi_row, password_box = wifi_step.cut_top(STEP_CODE_SIZE)
        wifi_code_box, wifi_text_box = wifi_row.cut_left(STEP_CODE_SIZE, 8)
        draw_qr_code(canvas, wifi_code_box, make_wifi_data(credentials.ssid, credentials.password, "WPA"))
        title_box, ssid_box = wifi_text_box.cut_top(64)
        canvas.text(title_box, "1. Join the Wi-Fi", 22, style="title")
        canvas.text(ssid_box.cut_top(26)[0], credentials.ssid, 16, palette.gold, "bold")
        canvas.text(password_box, f"Password: {credentials.password}", 17, palette.gold, "bold")

        page_row, url_box = page_step.cut_top(STEP_CODE_SIZE)
        page_code_box, page_text_box = page_row.cut_right(STEP_CODE_SIZE, 8)
        draw_qr_code(canvas, page_code_box, url)
        title_box, hint_box = page_text_box.cut_top(64)
        canvas.text(title_box, "2. Open the page", 22, style="title")
        canvas.text(hint_box, "Pick a seat, then confirm it here.", 16, palette.soft)
        canvas.text(url_box, _get_origin(url), 17, palette.gold, "bold", "right")

    def _seat(self, canvas: Canvas, box: Box, seat: Seat) -> None:
        party, palette = self.party, canvas.palette
        player, request, taken = party.table.sight.players[seat], party.requests.get(seat), seat in party.seats.taken
        name, ink, soft = str(player), palette.ink, palette.soft
        if request or taken:
            cross, box = box.cut_right(SMALLEST, 4)
            refuse = partial(party.decline if request else self._ask_to_take_back, seat)
            button(canvas, cross, "No", refuse, "close", bare=True, key=f"No phone:{seat}")
        if request:
            target = Target(f"Grant:{seat}", box, partial(party.grant, seat), prompt=True, hold=taken)
            ink = soft = plate(canvas, target, chosen=True)
            name, state = request.name, f"Hold to move {player} here" if taken else f"Tap to seat as {player}"
        else:
            canvas.panel(box, palette.panel)
            state = "On the kiosk" if not taken else "On a phone" if seat in party.awake else "Phone asleep"
            soft = palette.good if seat in party.awake else soft
        left, words = box.inset(8, 4).cut_left(38, 8)
        badge(canvas, left.centre, 34, player)
        below, above = Box.around(words.centre, words.w, 48).cut_bottom(20)
        canvas.text(above, name, 22, ink, "title")
        canvas.text(below, state, 14, soft)

    def _other_network(self) -> None:
        urls = self.kiosk.phones.urls
        first = urls.index(self.urls[0]) + 1 if self.urls and self.urls[0] in urls else 0
        self.urls = urls[first:] + urls[:first]

    def _ask_to_take_back(self, seat: Seat) -> None:
        text = f"{self.party.table.sight.players[seat]} will play on the kiosk, until a phone is given the seat again."
        take_back = partial(self.party.take_back, seat)
        self.kiosk.open(AreYouSure(self.kiosk, "Take this phone off?", text, "Hold to take it off", take_back))

    def _ask_to_turn_off(self) -> None:
        text = "The kiosk stops listening and plays every seat. To use phones again, each must join afresh."
        self.kiosk.open(AreYouSure(self.kiosk, "Turn phones off?", text, "Hold to turn off", self._turn_off))

    def _turn_off(self) -> None:
        self.close()
        self.kiosk.phones.turn_off()
