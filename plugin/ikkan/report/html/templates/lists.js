// Search, filters and sorting over a list, of which only a part is drawn at a time.

const searchable = (text) => text.normalize("NFKC").toLowerCase();

function choice(label, name, options, change) {
  const select = html(
    "select",
    { name, change },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  return html("label", null, label, select);
}

function searchBox(placeholder, input) {
  const box = html("input", { type: "search", name: "q", placeholder, autocomplete: "off", input });
  return html("label", { class: "search" }, "Search", box);
}

// `filter` is {name, label, of(item), names?, all?, hides?}. It is left out if it could change nothing.
function filterChoice(filter, items, change) {
  const counts = new Map();
  for (const item of items) counts.set(filter.of(item), (counts.get(filter.of(item)) ?? 0) + 1);
  if (counts.size < 2 && !counts.has(filter.hides)) return null;
  const options = [...counts].sort(by(([value]) => value));
  const named = options.map(([value, count]) => [value, `${filter.names?.[value] ?? value} (${number(count)})`]);
  return choice(filter.label, filter.name, [["", counts.has(filter.hides) ? filter.all : "All"], ...named], change);
}

// `also` is a test of the caller's own.
// `draw` gives an item's element and `frame` what holds them; `above` may draw something from all that match.
function listing({ items, noun, hint, text, filters = [], also = () => true, sorts, draw, frame, above, step = 20 }) {
  const texts = new Map();
  const textOf = (item) => texts.get(item) ?? texts.set(item, searchable(text(item))).get(item);
  const sortNames = Object.keys(sorts).map((name) => [name, name]);
  const controls = html(
    "div",
    { class: "controls", role: "search" },
    searchBox(hint, update),
    filters.map((filter) => filterChoice(filter, items, update)),
    choice("Sort by", "sort", sortNames, update),
  );
  const value = (name) => controls.querySelector(`[name=${name}]`)?.value ?? "";
  const tally = html("p", { class: "summary tally", "aria-live": "polite" });
  const results = html("div", { class: "results" });
  const more = html("button", { class: "more", type: "button", click: () => extend()?.focus() });
  let matching, holder, shown;

  function update() {
    const words = searchable(value("q")).split(/\s+/).filter(Boolean);
    const chosen = filters.map((filter) => [filter, value(filter.name)]);
    const passes = (item) =>
      chosen.every(([{ of, hides }, wanted]) => (wanted ? of(item) === wanted : of(item) !== hides));
    matching = items.filter((item) => also(item) && passes(item) && words.every((word) => textOf(item).includes(word)));
    matching.sort(sorts[value("sort")]);
    const all = counted(items.length, ...noun);
    tally.textContent = matching.length === items.length ? all : `${number(matching.length)} of ${all}`;
    const outer = frame ? frame() : html("div");
    [holder, shown] = [outer.querySelector("tbody") ?? outer, 0];
    const nothing = html("p", { class: "empty quiet" }, "Nothing matches. Try fewer words, or another filter.");
    results.replaceChildren(...(matching.length ? [above?.(matching) ?? "", outer] : [nothing]));
    extend();
  }

  function extend() {
    const added = matching.slice(shown, (shown += shown ? 3 * step : step)).map((item) => draw(item));
    holder.append(...added);
    more.hidden = shown >= matching.length;
    more.textContent = `Show more (${number(matching.length - shown)} left)`;
    added[0]?.setAttribute("tabindex", "-1");
    return added[0];
  }

  const element = html("div", { class: "listing" }, controls, tally, results, more);
  element.update = update;
  element.choose = (wanted) => {
    const all = [...controls.querySelectorAll("[name]")];
    const before = all.map((control) => control.value);
    for (const control of all) {
      control.value = wanted.get(control.name) ?? "";
      if (control.selectedIndex < 0) control.selectedIndex = 0;
    }
    if (all.some((control, index) => control.value !== before[index])) update();
  };
  update();
  return element;
}
