# The four control buttons on the Pi's header, as the default settings.toml has them. Draw it with WireViz.
options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: 40-pin header
    pins: [29, 32, 31, 36, 33, 38, 35, 40, 39]
    pinlabels: [GPIO5, GPIO12, GPIO6, GPIO16, GPIO13, GPIO20, GPIO19, GPIO21, GND]
    show_pincount: false
  confirm: &button
    pinlabels: ["NO", LED + by 330 ohms, COM and LED -]
    show_pincount: false
  next: *button
  undo: *button
  peek: *button

cables:
  to confirm: &lead
    category: bundle
    colors: [BU, RD, BK]
  to next: *lead
  to undo: *lead
  to peek: *lead

connections:
  - [Pi: [GPIO5, GPIO12, GND], to confirm: [1, 2, 3], confirm: [1, 2, 3]]
  - [Pi: [GPIO6, GPIO16, GND], to next: [1, 2, 3], next: [1, 2, 3]]
  - [Pi: [GPIO13, GPIO20, GND], to undo: [1, 2, 3], undo: [1, 2, 3]]
  - [Pi: [GPIO19, GPIO21, GND], to peek: [1, 2, 3], peek: [1, 2, 3]]
