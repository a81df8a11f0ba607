// Link communities: the chart of one snapshot, and the facts of one community.

const EVENTS = { stayed: "=", appeared: "+", disappeared: "−", merged: "›", split: "‹" };
const MOST_CHARTED = 14;
const STRONG_ARROWS = 12;

// Cut to a width in pixels, at the charts' size of type.
function clipped(text, room) {
  const context = (clipped.context ??= html("canvas").getContext("2d"));
  context.font = `11px ${getComputedStyle(document.body).fontFamily}`;
  const letters = [...text].slice(0, 80);
  if (context.measureText(text).width <= room) return text;
  while (letters.length && context.measureText(`${letters.join("")}…`).width > room) letters.pop();
  return `${letters.join("")}…`;
}

// A community in a drawing, which works as a button.
function communityButton(community, snapshot, choose, ...shapes) {
  const label = `${community.name}, ${snapshot}: ${counted(community.pages.length, "page")}, ${community.event ?? "first seen"}`;
  function keydown(event) {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    choose();
  }
  const attributes = {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "aria-pressed": "false",
    click: choose,
    keydown,
  };
  return svg(
    "g",
    { class: `community ${community.event ?? "stayed"}`, ...attributes },
    svg("title", null, label),
    shapes,
  );
}

function communityFacts(community, snapshot, pages) {
  const { step } = community;
  const paths = (names) =>
    names.length > 0 && [
      html(
        "div",
        { class: "pages" },
        names.map((name) => pathName(name, pages.get(name))),
      ),
    ];
  const moves =
    step &&
    Object.keys(EVENTS)
      .filter((event) => step[event])
      .map((event) => `${step[event]} ${event}`);
  const growth = step && `Growth ${step.growth > 0 ? "+" : ""}${step.growth}`;
  const facts = [
    ["Pages", paths(community.pages)],
    ["Linked from", paths(community.hubs)],
    ["Terms", community.terms.join(", ")],
    [
      "Since before",
      step && `${moves.join(", ")}. ${growth}, novelty ${percent(step.novelty)}, stability ${percent(step.stability)}.`,
    ],
    ["Afterwards", community.fate && `It ${community.fate}.`],
  ].filter(([, value]) => value?.length);
  return [
    html("h4", null, community.name, html("span", { class: "quiet" }, ` in ${snapshot}`)),
    html(
      "dl",
      { class: "facts" },
      facts.map(([name, value]) => [html("dt", null, name), html("dd", null, value)]),
    ),
  ];
}

// Bent to its right, so that the arrow back runs apart from it.
function arrow(from, to, links, heaviest) {
  const bend = { x: (from.x + to.x) / 2 - (to.y - from.y) * 0.14, y: (from.y + to.y) / 2 + (to.x - from.x) * 0.14 };
  const rim = (node, gap) => {
    const share = (node.r + gap) / Math.hypot(bend.x - node.x, bend.y - node.y);
    return `${node.x + (bend.x - node.x) * share},${node.y + (bend.y - node.y) * share}`;
  };
  const path = { d: `M${rim(from, 3)}Q${bend.x},${bend.y} ${rim(to, 12)}`, "stroke-width": 1 + (4 * links) / heaviest };
  const middle = { x: (from.x + to.x) / 4 + bend.x / 2, y: (from.y + to.y) / 4 + bend.y / 2 + 4 };
  return svg(
    "g",
    null,
    svg("title", null, `${counted(links, "link")} from ${from.name} to ${to.name}`),
    svg("path", { class: "arrow", "marker-end": "url(#head)", ...path }),
    svg("text", { class: "halo", "text-anchor": "middle", ...middle }, number(links)),
  );
}

// `chosen` holds a community's id, which the drawing's `mark` follows.
function communityChart(column, width, chosen) {
  const shown = column.communities.toSorted(by((each) => -each.pages.length)).slice(0, MOST_CHARTED);
  if (!shown.length) return html("p", { class: "quiet" }, "This snapshot has no community.");
  const height = shown.length < 3 ? 150 : 260 + 22 * shown.length;
  const room = Math.min(170, width / 3.2);
  const reach = shown.length < 2 ? 0 : Math.min(110 + 30 * shown.length, (width - room) / 2);
  const nodes = new Map(
    shown.map((community, index) => {
      const angle = Math.PI * (1 + (2 * index) / shown.length);
      const r = 11 + 17 * Math.sqrt(community.pages.length / shown[0].pages.length);
      const [x, y] = [width / 2 + reach * Math.cos(angle), height / 2 + (height / 2 - 52) * Math.sin(angle)];
      return [community.id, { name: community.name, x, y, r }];
    }),
  );
  const edges = column.chart.filter(
    (edge) => edge.source !== edge.target && nodes.has(edge.source) && nodes.has(edge.target),
  );
  const heaviest = largest(edges.map((edge) => edge.links));
  const arrows = edges.map((edge) => arrow(nodes.get(edge.source), nodes.get(edge.target), edge.links, heaviest));
  const slight = edges.toSorted(by((edge) => -edge.links)).slice(STRONG_ARROWS);
  const fade = (test) => arrows.forEach((each, index) => each.classList.toggle("faded", test(edges[index])));
  const stress = (id) => fade((edge) => edge.source !== id && edge.target !== id);

  function mark() {
    const marked = shown.find((community) => `${community.id}` === chosen.value);
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", `${shown[index] === marked}`));
    if (marked) stress(marked.id);
    else fade((edge) => slight.includes(edge));
  }

  function node(community) {
    const { x, y, r, name } = nodes.get(community.id);
    const nameY = y < height / 2 - 1 ? y - r - 7 : y + r + 15;
    const button = communityButton(
      { ...community, event: null },
      column.snapshot,
      () => chosen.choose(`${community.id}` === chosen.value ? "" : community.id),
      svg("circle", { cx: x, cy: y, r }),
      svg("text", { x, y: y + 4, "text-anchor": "middle" }, number(community.pages.length)),
      svg("text", { class: "halo", x, y: nameY, "text-anchor": "middle" }, clipped(name, room)),
    );
    const enter = () => stress(community.id);
    return filled(button, { mouseenter: enter, focusin: enter, mouseleave: mark, focusout: mark }, []);
  }

  const buttons = shown.map(node);
  mark();

  const head = {
    id: "head",
    markerUnits: "userSpaceOnUse",
    markerWidth: 11,
    markerHeight: 11,
    refX: 1,
    refY: 5.5,
    orient: "auto",
  };
  const unshown =
    column.communities.length > shown.length && `The ${shown.length} largest of ${column.communities.length}`;
  const drawing = svg(
    "svg",
    { class: "chart", width, height, role: "group", "aria-label": `Communities in ${column.snapshot}` },
    svg("marker", head, svg("path", { class: "head", d: "M0,0L11,5.5 0,11z" })),
    arrows,
    buttons,
    unshown && svg("text", { x: 0, y: 12 }, unshown),
  );
  return Object.assign(drawing, { mark });
}

function chartSection({ history, pages }) {
  const columns = history.evolution.filter((column) => column.communities.length).toReversed();
  const facts = html("div", { class: "panel", hidden: "", "aria-live": "polite" });
  const column = () => columns[snapshot.control.selectedIndex];
  const chosen = hiddenChoice("charted", showFacts);
  const chart = fitted((width) => communityChart(column(), width, chosen));
  const labels = columns.map((each) => [each.snapshot, each.snapshot]);
  const snapshot = choice("Snapshot", "snapshot", labels, () => {
    chart.redraw();
    showFacts();
  });

  function showFacts() {
    const community = column().communities.find((each) => `${each.id}` === chosen.value);
    facts.replaceChildren(...(community ? communityFacts(community, column().snapshot, pages) : []));
    facts.hidden = !community;
    chart.firstChild?.mark?.();
  }
  return [html("div", { class: "controls" }, snapshot, chosen), html("div", { class: "panel" }, chart), facts];
}
