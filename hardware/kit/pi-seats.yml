# The four seat buttons on the Pi's header, as the default settings.toml has them. Draw it with WireViz.
options:
  fontname: DejaVu Sans

connectors:
  Pi:
    type: 40-pin header
    pins: [11, 12, 13, 18, 15, 22, 16, 37, 14]
    pinlabels: [GPIO17, GPIO18, GPIO27, GPIO24, GPIO22, GPIO25, GPIO23, GPIO26, GND]
    show_pincount: false
  red: &button
    pinlabels: ["NO", LED + by 330 ohms, COM and LED -]
    show_pincount: false
  yellow: *button
  blue: *button
  green: *button

cables:
  to red: &lead
    category: bundle
    colors: [BU, RD, BK]
  to yellow: *lead
  to blue: *lead
  to green: *lead

connections:
  - [Pi: [GPIO17, GPIO18, GND], to red: [1, 2, 3], red: [1, 2, 3]]
  - [Pi: [GPIO27, GPIO24, GND], to yellow: [1, 2, 3], yellow: [1, 2, 3]]
  - [Pi: [GPIO22, GPIO25, GND], to blue: [1, 2, 3], blue: [1, 2, 3]]
  - [Pi: [GPIO23, GPIO26, GND], to green: [1, 2, 3], green: [1, 2, 3]]
