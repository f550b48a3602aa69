// Turns the kiosk's labels and cards into elements. Text is only ever added as text.

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.flat().filter(Boolean));
  return element;
}

function mark({ glyph, paint, turn = 0 }) {
  const icon = make("i", paint ? "badge" : "", glyph);
  icon.ariaHidden = "true";
  icon.style.background = paint ?? "";
  icon.style.rotate = `${turn}deg`;
  return icon;
}

export function label(data) {
  const words = make("span", "words", make("b", "", data.text), data.note && make("small", "", data.note));
  return make("span", data.dim ? "label dim" : "label", data.mark && mark(data.mark), words);
}

export function card({ label, text, notes = [], value, house }) {
  return make(
    "article",
    "card",
    make("span", "art", value !== undefined && make("b", "", String(value)), label.mark && mark(label.mark)),
    make(
      "div",
      "",
      make("h2", "", label.text, house && make("small", "", "house")),
      text && make("p", "", text),
      notes.map((note) => make("p", "note", note)),
    ),
  );
}

export function grid(children) {
  const columns = children.length > 12 ? 4 : children.length > 4 || children.length === 3 ? 3 : 2;
  return make("div", `grid of-${Math.min(columns, children.length)}`, children);
}

// Redraws an element only when its data has changed, so that another player's move does not spoil a press.
export function fill(element, data, children) {
  const key = JSON.stringify(data ?? null);
  if (element.drawn === key) return;
  element.drawn = key;
  element.replaceChildren(...(data ? [children(data)].flat().filter(Boolean) : []));
}
