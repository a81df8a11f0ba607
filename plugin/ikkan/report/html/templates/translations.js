// Each page by language, and the sections that need work beside their originals.

const TRANSLATED = {
  current: "Up to date",
  behind: "Behind",
  differs: "Differs",
  untranslated: "Untranslated",
  unreadable: "Unreadable",
};

function blockText(row, side) {
  const text = row[side];
  const attributes = { class: "block", "data-kind": row.kind, lang: language(text ?? row.former ?? "") };
  if (side === "translation" || row.former === undefined) {
    const isGap = text === undefined && row.original !== "";
    return html("p", attributes, isGap ? html("i", { class: "quiet" }, "Not there") : text);
  }
  const found = difference(row.former, text ?? "") ?? [[[row.former, true]], [[text, true]]];
  return [
    row.former && html("p", attributes, html("b", { class: "quiet" }, text ? "Was " : "Removed "), marks(found[0], "ours")),
    text && html("p", attributes, html("b", { class: "quiet" }, row.former ? "Now " : "Added "), marks(found[1], "theirs")),
  ];
}

function alignedRow(row) {
  const note = ({ message, place }) =>
    html("div", { class: "remark" }, html("p", null, icon("warning"), message), placeLine(place));
  const needsWork = row.notes.some(({ kind }) => kind !== "behind") || row.former !== undefined;
  return [
    row.notes.map(note),
    html("div", { class: needsWork ? "beside changed" : "beside" }, ["original", "translation"].map((side) => html("div", null, blockText(row, side)))),
  ];
}

function editionCard({ page, edition }) {
  const tags = html(
    "div",
    { class: "tags" },
    badge("warning", TRANSLATED[edition.state]),
    html("span", null, `${page.language} → ${edition.language}`),
    html("span", null, counted(edition.count, "finding")),
  );
  const files = [page.file, edition.file].map((file) => html("div", null, pathName(file)));
  return html(
    "article",
    { class: "card edition" },
    html("header", null, tags, html("h4", null, page.name)),
    html("div", { class: "beside files" }, files),
    edition.sections.map((rows) => html("section", null, rows.map(alignedRow))),
  );
}

function languageTable({ languages, pages }) {
  const cell = (page, tag) => {
    const edition = page.editions.find((each) => each.language === tag);
    if (!edition) return html("td", { class: "quiet" }, page.language === tag && "original");
    const query = new URLSearchParams({ q: edition.file });
    const label = `${page.name} in ${tag}: ${TRANSLATED[edition.state]}`;
    const sign = { current: "✓", untranslated: "–", unreadable: "?" }[edition.state];
    const content = sign ?? html("a", { href: `#translations?${query}`, "aria-label": label }, `${edition.count}`);
    return html("td", { class: edition.state, title: label }, content);
  };
  const row = (page) => html("tr", null, html("th", { scope: "row" }, pathName(page.name)), languages.map((tag) => cell(page, tag)));
  const editions = pages.flatMap((page) => page.editions);
  const total = (state) =>
    html(
      "tr",
      null,
      html("th", { scope: "row" }, TRANSLATED[state]),
      languages.map((tag) => html("td", null, number(editions.filter((each) => each.language === tag && each.state === state).length))),
    );
  const sheet = (title, rows) => html("div", { class: "languages" }, table([[title], ...languages.map((tag) => [tag])], rows));
  const listed = pages.filter((page) => page.editions.some((edition) => edition.count));
  return [
    sheet("Pages", ["current", "behind", "differs", "untranslated"].map(total)),
    listed.length > 0 &&
      html("details", { class: "by-page" }, html("summary", null, "Each page by language, with its number of findings"), sheet("Page", listed.map(row))),
  ];
}

function translationsView(view, { translations }) {
  const items = translations.pages.flatMap((page) =>
    page.editions.filter((edition) => edition.sections.length).map((edition) => ({ page, edition })),
  );
  view.append(html("div", null, languageTable(translations)));
  if (!items.length) return;
  const words = (row) => [row.original, row.translation, ...row.notes.map((note) => note.message)];
  view.append(
    listing({
      items,
      noun: ["page"],
      hint: "A word or a page",
      text: ({ page, edition }) => [page.file, edition.file, ...edition.sections.flat().flatMap(words)].join(" "),
      filters: [
        { name: "language", label: "Language", of: ({ edition }) => edition.language },
        { name: "state", label: "State", of: ({ edition }) => edition.state, names: TRANSLATED },
      ],
      sorts: { Page: () => 0, Findings: by(({ edition }) => -edition.count) },
      draw: editionCard,
      step: 5,
    }),
  );
}
