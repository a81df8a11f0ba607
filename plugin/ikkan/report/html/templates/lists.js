// Search, filters and sorting over a list, of which only a part is drawn at a time.

const searchable = (text) => text.normalize("NFKC").toLowerCase();

function choice(label, name, options, input) {
  const select = html(
    "select",
    { name, input },
    options.map(([value, text]) => html("option", { value }, text)),
  );
  return html("label", null, label, select);
}

function searchBox(placeholder, input, name = "q") {
  const box = html("input", { type: "search", name, placeholder, autocomplete: "off", input });
  return html("label", { class: "search" }, "Search", box);
}

// `filter` is {name, label, of(item), names?, all?, hides?}. Its control is hidden while it could change nothing.
function filterChoice(filter, name, items, input) {
  const values = distinct(items.map(filter.of)).sort();
  const hides = values.includes(filter.hides);
  const label = choice(filter.label, name, [["", hides ? filter.all : "All"], ...values.map((each) => [each])], input);
  const select = label.control;
  // What the address asks for and no item has must match nothing, rather than everything.
  select.admit = (value) => {
    select.length = values.length + 1;
    if (value && !values.includes(value)) select.append(html("option", { value }));
  };
  const passes = (item) => (select.value ? filter.of(item) === select.value : filter.of(item) !== filter.hides);
  function recount(among) {
    const counts = new Map();
    for (const value of among.map(filter.of)) counts.set(value, (counts.get(value) ?? 0) + 1);
    for (const option of [...select.options].slice(1)) {
      const name = Object.hasOwn(filter.names ?? {}, option.value) ? filter.names[option.value] : option.value;
      option.text = `${name} (${number(counts.get(option.value) ?? 0)})`;
    }
    label.hidden = values.length < 2 && !hides && !select.value && !label.contains(document.activeElement);
  }
  return { label, passes, recount, isHidden: (item) => !select.value && !passes(item) };
}

// `also` is a test of the caller's own, and `prefix` keeps two lists of one view apart in the address.
// `draw` gives an item's element and `frame` what holds them; `above` may draw something from all that match.
function listing({ items, noun, hint, text, filters = [], sorts, draw, frame, above, ...options }) {
  const { also = () => true, step = 20, prefix = "" } = options;
  const texts = new Map();
  const textOf = (item) => texts.get(item) ?? texts.set(item, searchable(text(item))).get(item);
  const sortNames = Object.keys(sorts).map((name) => [name, name]);
  const [search, order] = [searchBox(hint, update, `${prefix}q`), choice("Sort by", `${prefix}sort`, sortNames, update)];
  const choices = filters.map((filter) => filterChoice(filter, prefix + filter.name, items, update));
  const labels = [search, ...choices.map((each) => each.label), order];
  const controls = html("div", { class: "controls", role: "search" }, labels);
  const tally = html("p", { class: "summary tally", "aria-live": "polite" });
  const results = html("div", { class: "results" });
  const more = html("button", { class: "more", type: "button", click: () => extend()?.focus() });
  let matching, holder, shown;

  function update() {
    const words = searchable(search.control.value).split(/\s+/).filter(Boolean);
    const found = items.filter((item) => also(item) && words.every((word) => textOf(item).includes(word)));
    const passing = (but) => found.filter((item) => choices.every((each) => each === but || each.passes(item)));
    for (const each of choices) each.recount(passing(each));
    matching = passing().sort(sorts[order.control.value]);
    const known = items.filter((item) => choices.some((each) => each.isHidden(item))).length;
    const all = counted(items.length - known, ...noun);
    tally.textContent = matching.length === items.length - known ? all : `${number(matching.length)} of ${all}`;
    if (known) tally.append(`, besides ${number(known)} known`);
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

  function extendTo(rows) {
    while (shown < Math.min(rows, matching.length)) extend();
  }

  update();
  const element = html("div", { class: "listing" }, controls, tally, results, more);
  return Object.assign(element, { update, extendTo, rows: () => shown });
}
