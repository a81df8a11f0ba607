// Survival, terms, and the viewer: a column a snapshot, a box a community, and bands for the pages between them.

const BOX = { narrowest: 168, widest: 380, gap: 14, top: 28, least: 36, stub: 22 };
const MEASURES = {
  size: (community) => community.pages.length,
  growth: (community) => community.step?.growth ?? -Infinity,
  novelty: (community) => community.step?.novelty ?? -Infinity,
  stability: (community) => community.step?.stability ?? -Infinity,
};

function measureText(community, order) {
  const value = MEASURES[order](community);
  if (order === "size" || !community.step) return counted(community.pages.length, "page");
  return `${order} ${order === "growth" ? (value > 0 ? `+${value}` : value) : percent(value)}`;
}

// Each column's boxes by id. Pages are `unit` high, and `into` and `out` are where a box's next band attaches.
function stacked(columns, order, unit, pitch) {
  const width = 122 + (pitch - BOX.narrowest) / 2;
  return columns.map((column, index) => {
    let y = BOX.top;
    return new Map(
      column.communities.toSorted(by((each) => -MEASURES[order](each))).map((community) => {
        const pages = unit * community.pages.length;
        const height = Math.max(BOX.least, pages);
        const box = { community, index, x: index * pitch, y, width, height, into: y + (height - pages) / 2 };
        y += height + BOX.gap;
        return [community.id, { ...box, out: box.into }];
      }),
    );
  });
}

// Pages that come from no community, or go to none, make a short wedge.
function bandShape({ from, to, y1, y2, thick }) {
  const [x1, x2] = [from && from.x + from.width, to?.x];
  if (!from) return `M${x2},${y2}v${thick}l${-BOX.stub},${-thick / 2}z`;
  if (!to) return `M${x1},${y1}v${thick}l${BOX.stub},${-thick / 2}z`;
  return `M${curve(x1, y1, x2, y2)}L${curve(x2, y2 + thick, x1, y1 + thick)}z`;
}

function bandsInto(column, before, after, unit) {
  const bands = column.bands
    .map((band) => ({ ...band, from: before.get(band.source), to: after.get(band.target), thick: unit * band.pages }))
    .filter(({ source, target, from, to }) => (source === null || from) && (target === null || to));
  for (const band of bands.toSorted(by((each) => each.to?.y ?? Infinity))) {
    if (band.from) band.y1 = (band.from.out += band.thick) - band.thick;
  }
  for (const band of bands.toSorted(by((each) => each.from?.y ?? Infinity))) {
    if (band.to) band.y2 = (band.to.into += band.thick) - band.thick;
  }
  return bands.map((band) =>
    svg(
      "path",
      { class: `band ${band.event}`, d: bandShape(band) },
      svg("title", null, `${counted(band.pages, "page")} ${band.event}`),
    ),
  );
}

// The arrow keys move among the boxes, so that Tab can pass them all in one step.
function neighbour(boxes, box, key) {
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key] ?? [0, 0];
  const ahead = (each) =>
    (each.index - box.index) * across > 0 || (each.index === box.index && (each.y - box.y) * down > 0);
  const distances = [(each) => Math.abs(each.index - box.index), (each) => each.community.id !== box.community.id];
  return boxes.filter(ahead).sort(by(...distances, (each) => Math.abs(each.y - box.y)))[0];
}

// `chosen` holds a community's id and a snapshot's label. The drawing's `mark` follows it, and gives that box.
function viewerDrawing(columns, order, room, chosen, show) {
  const pitch = Math.max(BOX.narrowest, Math.min(BOX.widest, Math.floor(room / columns.length)));
  const sizes = columns.flatMap((column) => column.communities.map(MEASURES.size));
  const unit = Math.min(16, 110 / largest(sizes));
  const stacks = stacked(columns, order, unit, pitch);
  const boxes = stacks.flatMap((stack) => [...stack.values()]);

  const names = (box) => columns[box.index].spanned.map((snapshot) => `${box.community.id}_${snapshot}`);
  const choose = (box) => chosen.choose(names(box).at(-1));
  const latest = boxes.find((box) => box.index === boxes.at(-1).index);

  function mark() {
    const marked = boxes.find((box) => names(box).includes(chosen.value)) ?? latest;
    for (const box of boxes) {
      filled(box.element, { "aria-pressed": `${box === marked}`, tabindex: box === marked ? 0 : -1 }, []);
      box.element.classList.toggle("kin", box.community.id === marked.community.id);
    }
    show(marked.community, columns[marked.index].snapshot);
    return marked;
  }

  for (const box of boxes) {
    const { community, x, y, width, height } = box;
    const sign = community.event && community.event !== "stayed" ? `${EVENTS[community.event]} ` : "";
    box.element = communityButton(
      community,
      columns[box.index].snapshot,
      () => choose(box),
      svg("rect", { x, y, width, height, rx: 4 }),
      svg("text", { x: x + 7, y: y + 15 }, clipped(sign + community.name, width - 13)),
      svg("text", { class: "quiet", x: x + 7, y: y + 29 }, measureText(community, order)),
    );
    box.element.addEventListener("keydown", (event) => {
      const next = neighbour(boxes, box, event.key);
      if (!next) return;
      event.preventDefault();
      choose(next);
      next.element.focus();
    });
  }
  const [width, height] = [
    (columns.length - 1) * pitch + boxes[0].width,
    largest(boxes.map((box) => box.y + box.height)) + 6,
  ];
  const drawing = svg(
    "svg",
    {
      class: "chart",
      width,
      height,
      role: "group",
      "aria-label": "Communities by snapshot. Arrow keys move among them.",
    },
    columns.map((column, index) => [
      svg("text", { x: index * pitch + 7, y: 16 }, column.snapshot),
      index > 0 && bandsInto(column, stacks[index - 1], stacks[index], unit),
    ]),
    boxes.map((box) => box.element),
  );
  return Object.assign(drawing, { mark });
}

// The communities that at some time had the query in their name, terms or pages; and the snapshots that they span.
function searchedColumns(columns, query) {
  const matches = (each) => searchable([each.name, ...each.terms, ...each.pages].join("\n")).includes(query);
  const ids = new Set(columns.flatMap((column) => column.communities.filter(matches).map((each) => each.id)));
  const found = columns.map((column) => ({
    ...column,
    communities: column.communities.filter((each) => ids.has(each.id)),
  }));
  const holds = (column) => column.communities.length > 0;
  return ids.size ? found.slice(found.findIndex(holds), found.findLastIndex(holds) + 2) : [];
}

// Snapshots in which no community changed share a column. It came about as the first did, and ends as the last does.
function withoutRepeats(columns) {
  const kept = [];
  for (const column of columns) {
    const run = kept.at(-1);
    if (run && column.bands.every((band) => band.event === "stayed")) {
      const before = new Map(run.communities.map((each) => [each.id, each]));
      const origin = ({ event, step }) => ({ event, step });
      run.communities = column.communities.map((each) => ({ ...each, ...origin(before.get(each.id)) }));
      run.snapshot = `${run.spanned[0]} – ${column.snapshot}`;
      run.spanned = [...run.spanned, column.snapshot];
    } else kept.push({ ...column });
  }
  return kept;
}

function viewerSection({ history, pages }) {
  const update = () => scroller.redraw();
  const search = searchBox("A term or a page", update);
  const orders = Object.keys(MEASURES).map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const order = choice("Sort by", "sort", orders, update);
  const which = choice(
    "Snapshots",
    "snapshots",
    [
      ["changed", "With a change"],
      ["all", "All"],
    ],
    update,
  );
  const chosen = hiddenChoice("community", reveal);
  const all = history.evolution.map((column) => ({ ...column, spanned: [column.snapshot] }));
  const scroller = fitted(draw, { class: "scroller" });
  const facts = html("div", { class: "panel", "aria-live": "polite" });
  const show = (community, snapshot) => facts.replaceChildren(...communityFacts(community, snapshot, pages));
  const earlier = html("span", null, "Scroll left for earlier snapshots.");
  const entry = ([event, sign]) => html("span", null, html("span", { class: `swatch ${event}` }, sign), event);

  function draw(room) {
    const shown = which.control.value === "all" ? all : withoutRepeats(all);
    const columns = searchedColumns(shown, searchable(search.control.value.trim()));
    const nothing = html("p", { class: "quiet" }, "No community has had this term or page.");
    facts.hidden = !columns.length;
    queueMicrotask(() => {
      scroller.scrollLeft = scroller.scrollWidth;
      earlier.hidden = !scroller.scrollLeft;
      reveal();
    });
    return columns.length ? viewerDrawing(columns, order.control.value, room, chosen, show) : nothing;
  }

  function reveal() {
    const box = scroller.firstChild?.mark?.();
    const isInView = box && box.x >= scroller.scrollLeft && box.x + box.width <= scroller.scrollLeft + scroller.clientWidth;
    if (box && !isInView) scroller.scrollLeft = box.x - (scroller.clientWidth - box.width) / 2;
  }
  const legend = html("p", { class: "legend" }, Object.entries(EVENTS).map(entry), earlier);
  return [
    html("div", { class: "controls", role: "search" }, search, which, order, chosen),
    html("div", { class: "panel" }, legend, scroller),
    facts,
  ];
}

function termSection({ terms }, labels) {
  if (!terms.length) return [html("p", { class: "empty quiet" }, "No term is followed yet.")];
  const line = ({ term, series }) => [term, series.map((each) => each.per_10000_words)];
  const chart = (term) =>
    lineChart(`Uses of ${term.term}`, labels, [term, ...term.related.slice(0, 3)].map(line));
  const holder = html("div", null, chart(terms[0]));
  const change = (event) => holder.replaceChildren(chart(terms[event.target.selectedIndex]));
  return [
    html(
      "div",
      { class: "controls" },
      choice(
        "Term",
        "term",
        terms.map(({ term }) => [term, term]),
        change,
      ),
    ),
    holder,
  ];
}

function timelines(past) {
  const { snapshots } = past;
  const labels = snapshots.map((snapshot) => snapshot.label);
  const shares = (measure) =>
    ["Pages", "Content", "Links"].map((kind) => [kind, snapshots.map((each) => each[kind.toLowerCase()][measure])]);
  byId("survival").append(lineChart("Survival curves", labels, shares("surviving"), true));
  byId("turnover").append(lineChart("Turnover", labels, shares("new"), true));
  byId("terms").append(...termSection(past, labels));
}

function evolutionView(view, data) {
  if (data.history.snapshots.length > 1) timelines(data.history);
  const any = data.history.evolution.some((column) => column.communities.length);
  view.querySelector("[data-without]").hidden = any;
  byId("viewer").hidden = byId("chart").hidden = !any;
  if (!any) return;
  byId("viewer").append(...viewerSection(data));
  byId("chart").append(...chartSection(data));
}
