// Each page's interval between updates, with its range, on one logarithmic scale.

const SPANS = [
  [1, "day"],
  [7, "week"],
  [30, "month"],
  [365, "year"],
  [3652, "10 y"],
];
const DAY = 86_400_000;

const along = (days) => `${Math.min(100, (100 * Math.log(Math.max(days, 1))) / Math.log(SPANS.at(-1)[0])).toFixed(1)}%`;
const inDays = (days) => number(days < 10 ? +days.toFixed(1) : Math.round(days));
const rangeFigure = (...parts) => svg("svg", { class: "range", "aria-hidden": "true" }, parts);
const spanLine = (x1, x2) => svg("line", { class: "span", x1, x2, y1: "50%", y2: "50%" });
const meanDot = (cx, borrowed) => svg("circle", { class: borrowed ? "mean borrowed" : "mean", cx, cy: "50%", r: 3.5 });
const upright = (kind, x) => svg("line", { class: kind, x1: x, x2: x, y1: 0, y2: "100%" });

function sparkline(values) {
  const most = largest(values) || 1;
  const bar = (value, x) =>
    value > 0 && svg("rect", { x, width: 0.8, y: 9 - (9 * value) / most, height: 1 + (9 * value) / most });
  const frame = { class: "spark", viewBox: `0 0 ${Math.max(values.length, 12)} 10`, preserveAspectRatio: "none" };
  return svg("svg", { ...frame, "aria-hidden": "true" }, values.map(bar));
}

function intervalRow(page, pages) {
  const known = page.mean !== null;
  const range = rangeFigure(
    SPANS.map(([days]) => upright("rule", along(days))),
    known && [spanLine(along(page.low), along(page.high)), meanDot(along(page.mean), page.borrowed !== null)],
    upright("silence", along(page.silence)),
  );
  const days = known && [
    `${page.borrowed === null ? "" : "≈ "}${inDays(page.mean)} `,
    html("span", { class: "quiet" }, `(${inDays(page.low)}–${inDays(page.high)})`),
  ];
  const state = page.stale && (page.stale === "known" ? badge("known", "Stale, known") : badge("warning", "Stale"));
  return html(
    "tr",
    null,
    html(
      "td",
      { class: "path" },
      pathName(page.page, pages.get(page.page)),
      state,
      html("div", { class: "narrow" }, range.cloneNode(true)),
    ),
    html("td", { class: "number wide" }, number(page.edits)),
    html("td", { class: "tight wide" }, sparkline(page.activity)),
    html("td", { class: "scale wide" }, range),
    html("td", { class: "number" }, days || html("span", { class: "quiet" }, "too few edits")),
    html("td", { class: "number wide" }, page.updated),
  );
}

function intervalLegend(date) {
  const entry = (text, ...parts) =>
    html("span", null, svg("svg", { class: "sample", "aria-hidden": "true" }, parts), text);
  return html(
    "p",
    { class: "legend above" },
    entry("Mean time between updates, and its 90% range", spanLine(3, 23), meanDot(13)),
    entry("≈ Borrowed from its section", meanDot(13, true)),
    entry(`Time since its last update, as of ${date}`, upright("silence", 13)),
  );
}

function intervalList(data) {
  const end = Date.parse(data.history.date);
  const stale = new Map(findingsOf(data, "stale").map((finding) => [finding.places[0].file, finding.state]));
  const scale = () =>
    rangeFigure(SPANS.map(([days, x]) => svg("text", { x: along(days), y: 13, "text-anchor": "middle" }, x)));
  const dated = (page) => ({ ...page, silence: (end - Date.parse(page.updated)) / DAY, stale: stale.get(page.file) });
  return listing({
    items: data.history.pages.map(dated),
    noun: ["page"],
    hint: "A page",
    text: (page) => page.page,
    filters: [{ name: "stale", label: "Pages", of: (page) => (page.stale ? "Stale" : "Not stale") }],
    sorts: {
      "Most often updated": by(
        (page) => page.borrowed !== null,
        (page) => page.mean ?? Infinity,
      ),
      "Longest silent": by((page) => page.updated),
      "Most edits": by((page) => -page.edits),
      Page: by((page) => page.page),
    },
    above: () => intervalLegend(data.history.date),
    frame: () =>
      table([
        [["Page", html("div", { class: "narrow" }, scale())]],
        ["Edits", "number wide"],
        ["Activity", "wide"],
        [scale(), "wide"],
        ["Days between", "number"],
        ["Last update", "number wide"],
      ]),
    draw: (page) => intervalRow(page, data.pages),
  });
}
