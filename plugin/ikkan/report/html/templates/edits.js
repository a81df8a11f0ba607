// Edits, each with its old and new words and the places that it left behind.

const SHOWN_PLACES = 4;

function oldAndNew(edit) {
  const found = edit.old && edit.new && difference(edit.old, edit.new);
  const whole = (text, kind) => (edit.old && edit.new && text.length < SHORT_VALUE ? mark(text, kind) : text);
  const line = (sign, text, index, kind) =>
    text && [
      html("span", { class: "gutter" }, sign),
      html("span", { class: "own", lang: language(text) }, found ? marks(found[index], kind) : whole(text, kind)),
    ];
  const lines = [line("−", edit.old, 0, "ours"), line("+", edit.new, 1, "theirs")];
  return (edit.old || edit.new) && html("div", { class: "lines" }, lines);
}

function placesLeft(findings) {
  const shown = ({ place, message, id }) =>
    side({ ...place, note: `${message} (ID ${id})` }, mark(quotedText(place), "ours"));
  return html("div", { class: "sides" }, findings.map(shown));
}

function editCard(edit) {
  const others = edit.findings.slice(SHOWN_PLACES);
  const tags = [badge(edit.state), html("span", { class: "name" }, edit.kind)];
  return html(
    "article",
    { class: "card finding" },
    html("header", null, html("div", { class: "tags" }, tags), html("h4", null, edit.note)),
    html("div", null, html("div", { class: "side" }, placeLine(edit.place), oldAndNew(edit))),
    placesLeft(edit.findings.slice(0, SHOWN_PLACES)),
    others.length > 0 &&
      html("details", null, html("summary", null, counted(others.length, "more place")), placesLeft(others)),
  );
}

function editList(edits) {
  if (!edits.length) return "";
  const words = ({ place, message, id }) => [placeText(place), message, id];
  return listing({
    items: edits,
    noun: ["edit"],
    hint: "A word, a page or a commit",
    text: (each) => [each.note, each.old, each.new, each.place.file, ...each.findings.flatMap(words)].join(" "),
    filters: [
      {
        name: "state",
        label: "Severity",
        of: (each) => each.state,
        names: STATES,
        hides: "known",
        all: "All but known",
      },
      { name: "kind", label: "Kind", of: (each) => each.kind },
    ],
    sorts: {
      Newest: by((each) => each.days),
      Places: by((each) => -each.findings.length),
      File: by((each) => each.place.file),
    },
    draw: editCard,
  });
}
