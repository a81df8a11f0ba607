// Findings, with their two sides next to each other.

const ANALYSES = {
  check: "Constraints",
  duplicates: "Duplicates",
  links: "Link labels",
  translations: "Translations",
  stale: "Stale pages",
};
const SEVERITIES = ["error", "warning", "known"];
const SHORT_VALUE = 60;

const quotedText = (place) => place?.text ?? place?.excerpt?.[1] ?? "";
const comparedText = (place) => place?.compared ?? quotedText(place);
const placeText = (place) =>
  [place.file, place.name, place.note, place.text, place.compared, place.excerpt?.join("")].join(" ");
const worstFirst = by(
  (each) => SEVERITIES.indexOf(each.state),
  (each) => each.analysis !== "check",
);

function placeLine(place) {
  const name = place.line > 1 || quotedText(place) ? `${place.file}:${place.line}` : place.file;
  const notes = [place.note, place.generated && "generated here"].filter(Boolean);
  const links = [
    place.page && link(place.page, "page", `Page of ${place.file}`),
    place.source && link(place.source, "source", `Source at ${name}`),
  ];
  return html(
    "div",
    { class: "place" },
    html("span", { class: "where" }, pathName(name), notes.length > 0 && html("span", null, notes.join("; "))),
    html("span", { class: "links" }, links),
  );
}

function sourceLines(place, marked) {
  const [before, , after] = place.excerpt;
  const [above, below] = [place.above ?? [], place.below ?? []];
  const line = (at, kind, ...text) => [html("span", { class: "gutter" }, `${at}`), html("span", { class: kind }, text)];
  return html(
    "div",
    { class: "lines", lang: language(place.excerpt.join("")) },
    above.map((text, index) => line(place.line - above.length + index, "context", text)),
    line(place.line, "own", before, marked, after),
    below.map((text, index) => line(place.line + 1 + index, "context", text)),
  );
}

// `marked` is the compared text with its marks. Where that is a link's target or an id, the label is only quoted.
function side(place, marked) {
  const quoted = (!place.compared && marked) || mark(quotedText(place), "quoted");
  const prose = place.text && html("p", { class: "prose", lang: language(place.text) }, quoted);
  const value =
    place.compared && html("p", { class: "compared" }, "Compared ", html("code", null, marked || place.compared));
  const text = html("div", null, prose || (place.excerpt && sourceLines(place, quoted)), value);
  return html("div", { class: "side" }, placeLine(place), text);
}

// The first two places side by side, and any others folded away.
function sides(places, marked = []) {
  const others = places.slice(2);
  const rest = html(
    "div",
    { class: "sides" },
    others.map((place) => side(place)),
  );
  return [
    html(
      "div",
      { class: "sides" },
      places.slice(0, 2).map((place, index) => side(place, marked[index])),
    ),
    others.length > 0 && html("details", null, html("summary", null, counted(others.length, "more place")), rest),
  ];
}

// The words that differ where the sides are alike; otherwise the whole of what was found.
function markedSides({ kind, places, unordered }) {
  const [ours, theirs] = [places[0], places[1]].map(comparedText);
  const isCounterpart = !/^(expected|looked)/.test(places[1]?.note ?? "expected");
  const found = isCounterpart && difference(ours, theirs, unordered);
  if (found) return [marks(found[0], "ours"), marks(found[1], "theirs")];
  const isRival = isCounterpart && kind !== "missing" && theirs.length < SHORT_VALUE;
  return [mark(ours, "ours"), mark(theirs, isRival ? "theirs" : "quoted")];
}

function findingCard(finding) {
  const notes = [
    ["Why", finding.why],
    ["Help", finding.help],
  ].filter(([, text]) => text);
  const kind = !finding.rule.endsWith(finding.kind) && html("span", null, finding.kind);
  return html(
    "article",
    { class: "card finding" },
    html(
      "header",
      null,
      html("div", { class: "tags" }, badge(finding.state), html("span", { class: "name" }, finding.rule), kind),
      html("h4", null, finding.message),
    ),
    sides(finding.places, markedSides(finding)),
    notes.length > 0 &&
      html(
        "footer",
        null,
        notes.map(([name, text]) => html("p", null, html("b", null, name), text)),
      ),
  );
}

function findingList(findings, options) {
  if (!findings.length) return "";
  return listing({
    items: findings,
    noun: ["finding"],
    hint: "A word, a page or a constraint",
    text: (each) => [each.message, each.rule, each.kind, each.why, ...each.places.map(placeText)].join(" "),
    filters: [
      {
        name: "state",
        label: "Severity",
        of: (each) => each.state,
        names: STATES,
        hides: "known",
        all: "All but known",
      },
      { name: "analysis", label: "Analysis", of: (each) => each.analysis, names: ANALYSES },
      { name: "rule", label: "Rule", of: (each) => each.rule },
      { name: "kind", label: "Kind", of: (each) => each.kind },
    ],
    sorts: {
      Importance: worstFirst,
      File: by(
        (each) => each.places[0].file,
        (each) => each.places[0].line,
      ),
      Rule: by((each) => each.rule),
    },
    draw: findingCard,
    ...options,
  });
}

const findingsOf = (data, analysis) => data.findings.filter((finding) => finding.analysis === analysis);

function firstFindings({ findings, count }) {
  const all = html("p", null, html("a", { href: "#findings" }, `See all ${counted(count, "finding")}`));
  byId("first-findings").append(...findings.map(findingCard), count > findings.length ? all : "");
  byId("first-findings").hidden = !count;
}
