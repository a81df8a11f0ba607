// Which page depends on which: a diagram of the first ties, and a table of them all.

const TIES = ["broken", "warning", "known", "kept", "suggested"];
const SWEEPS = 7;
const MOST_TIES = 60;

function curve(x1, y1, x2, y2) {
  const middle = (x1 + x2) / 2;
  return `${x1},${y1}C${middle},${y1} ${middle},${y2} ${x2},${y2}`;
}

const sample = (kind) =>
  svg("svg", { class: "sample", "aria-hidden": "true" }, svg("path", { class: `stroke ${kind}`, d: "M0,6H26" }));

// Each column in turn is sorted by the mean row of its pages' partners, so that few lines cross.
function mapColumns(edges) {
  const columns = { from: distinct(edges.map((edge) => edge.from)).sort(), to: distinct(edges.map((edge) => edge.to)) };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const [end, other] = sweep % 2 ? ["from", "to"] : ["to", "from"];
    const rows = (name) =>
      edges.filter((edge) => edge[end] === name).map((edge) => columns[other].indexOf(edge[other]));
    const means = new Map(columns[end].map((name) => [name, sum(rows(name)) / rows(name).length]));
    columns[end].sort(
      by(
        (name) => means.get(name),
        (name) => name,
      ),
    );
  }
  return columns;
}

function findingsAddress({ name, state }, q) {
  const query = { ...(q && { q }), ...(state === "known" && { state }), rule: name };
  return `#findings?${new URLSearchParams(query)}`;
}

// The table names them too, but on a phone it is screens away.
function failingRules(edges) {
  const rules = edges.flatMap((edge) => edge.rules);
  return TIES.slice(0, 2).map((state) => {
    const names = distinct(rules.filter((rule) => rule.state === state).map((rule) => rule.name)).sort();
    const links = names.map((name) => html("a", { class: "name", href: findingsAddress({ name }) }, name));
    return names.length > 0 && html("p", { class: "legend failing" }, badge(state), links);
  });
}

function mapDiagram(matching, chosen, choose) {
  const edges = matching.slice(0, MOST_TIES);
  const columns = mapColumns(edges);
  // A column's rows are all as high as its highest, and the lines are stretched to fit.
  const y = (end, edge) => (100 * (columns[end].indexOf(edge[end]) + 0.5)) / columns[end].length;
  const lines = edges.map((edge) =>
    svg("path", { class: `stroke tie ${edge.state}`, d: `M${curve(0, y("from", edge), 100, y("to", edge))}` }),
  );
  const stress = (end, name) => () =>
    lines.forEach((line, index) => line.classList.toggle("faded", Boolean(name) && edges[index][end] !== name));

  function page(end, name) {
    const state = TIES.slice(0, 3).find((bad) => edges.some((edge) => edge[end] === name && edge.state === bad));
    const [enter, leave] = [stress(end, name), stress(end, null)];
    const events = { mouseenter: enter, focus: enter, mouseleave: leave, blur: leave, click: () => choose(name) };
    const sign = state && html("span", { class: state, role: "img", "aria-label": STATES[state] }, icon(state));
    const attributes = { type: "button", title: name, "aria-pressed": `${name === chosen}`, ...events };
    return html("button", attributes, sign, pathName(name));
  }

  const column = (end) =>
    html(
      "div",
      { class: end },
      columns[end].map((name) => page(end, name)),
    );
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" };
  const states = TIES.filter((state) => edges.some((edge) => edge.state === state));
  return html(
    "div",
    { class: "panel" },
    failingRules(matching),
    html(
      "p",
      { class: "legend" },
      states.map((state) => html("span", null, sample(`tie ${state}`), STATES[state])),
      matching.length > edges.length && html("span", null, `The first ${MOST_TIES} are drawn; search for others.`),
    ),
    html(
      "div",
      { class: "map" },
      ["This page", "depends on"].map((text) => html("span", { class: "label" }, text)),
      column("from"),
      svg("svg", frame, lines.toReversed()),
      column("to"),
    ),
  );
}

function tieRow(edge, pages) {
  function ruleLine(rule) {
    const href = findingsAddress(rule, `${edge.from} ${edge.to}`);
    const count = rule.findings > 0 && html("a", { class: rule.state, href }, counted(rule.findings, "finding"));
    return html("div", { class: "rule" }, html("span", { class: "name" }, rule.name), count);
  }
  return html(
    "tr",
    null,
    html("td", { class: "tight" }, badge(edge.state)),
    [edge.from, edge.to].map((name) => html("td", { class: "end" }, pathName(name, pages.get(name)))),
    html("td", null, edge.rules.map(ruleLine)),
  );
}

function dependencyMap({ edges, pages }) {
  if (!edges.length) return "";
  const chosen = hiddenChoice("page", () => {
    back.hidden = !chosen.value;
    list.update();
  });
  const list = listing({
    items: edges,
    noun: ["dependency", "dependencies"],
    hint: "A page or a constraint",
    text: (edge) => [edge.from, edge.to, ...edge.rules.map((rule) => rule.name)].join(" "),
    filters: [{ name: "state", label: "State", of: (edge) => edge.state, names: STATES }],
    also: (edge) => !chosen.value || edge.from === chosen.value || edge.to === chosen.value,
    sorts: { State: by((edge) => TIES.indexOf(edge.state)), Page: () => 0, Items: by((edge) => -edge.items) },
    above: (matching) => mapDiagram(matching, chosen.value, choose),
    frame: () => table([["State"], ["Page"], ["Depends on"], ["By"]]),
    draw: (edge) => tieRow(edge, pages),
  });
  const back = html("button", { type: "button", hidden: "", click: () => choose(chosen.value) }, "Show all pages");
  list.querySelector(".controls").append(chosen, back);

  function choose(name) {
    chosen.choose(name === chosen.value ? "" : name);
    [...list.querySelectorAll(".map button")].find((button) => button.title === name)?.focus();
  }
  return list;
}
