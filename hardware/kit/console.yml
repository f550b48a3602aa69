# The Pico console, as firmware/pins.py has it. Draw it with WireViz.
options:
  fontname: DejaVu Sans

connectors:
  Pico:
    pins: [24, 25, 26, 27, 23, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 18, 40, 29, 38]
    pinlabels: [GP18, GP19, GP20, GP21, GND, GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9, GP10, GP11, GP12, GP13, GND, VBUS, GP22, GND]
    show_pincount: false
  Controls:
    type: Each switch's NO terminal
    pinlabels: [confirm, next, undo, peek, every COM]
    show_pincount: false
  Seats:
    type: Each switch's NO terminal
    pinlabels: [red, yellow, blue, green, orange, purple, pink, teal, brown, white, lime, grey, every COM]
    show_pincount: false
  Pixels:
    type: First WS2812B
    pinlabels: [5V, DIN by 330 ohms, GND]
    show_pincount: false
    notes: |
      Chain DOUT to DIN in the
      order of the buttons above.

cables:
  to controls:
    category: bundle
    colors: [BU, BU, BU, BU, BK]
  to seats:
    category: bundle
    colors: [RD, YE, BU, GN, OG, VT, PK, TQ, BN, WH, OL, GY, BK]
  to pixels:
    category: bundle
    colors: [RD, GN, BK]

connections:
  - [Pico: [GP18, GP19, GP20, GP21, 23], to controls: [1-5], Controls: [1-5]]
  - [Pico: [GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9, GP10, GP11, GP12, GP13, 18], to seats: [1-13], Seats: [1-13]]
  - [Pico: [VBUS, GP22, 38], to pixels: [1-3], Pixels: [1-3]]
