// Clusters of near-duplicates, and the fields in which their copies differ.

const DIFFERENCES = { differs: "differs", missing: "is missing from a copy", wording: "is worded differently" };
const OPEN_DIFFERENCES = 4;

function copyLines({ places, count }) {
  const unlisted = count - places.length;
  return [places.map(placeLine), unlisted > 0 && html("p", { class: "place" }, `and ${number(unlisted)} more`)];
}

function versionText({ kind, record, versions }, index) {
  if (kind === "missing") return index ? html("i", { class: "quiet" }, "Not listed") : mark(record, "theirs");
  const found = difference(versions[0].text, versions[index || 1].text);
  const style = index ? "theirs" : "ours";
  return found ? marks(found[index ? 1 : 0], style) : mark(versions[index].text, style);
}

function fieldDifference(found) {
  const name = [found.record, found.kind !== "missing" && found.field].filter(Boolean).join(" › ") || "A paragraph";
  const version = (each, index) =>
    html(
      "div",
      { class: "side" },
      html("p", { class: "prose", lang: language(each.text) }, versionText(found, index)),
      copyLines(each),
    );
  return [
    html("p", { class: "field" }, html("b", null, name), html("span", { class: "quiet" }, DIFFERENCES[found.kind])),
    html("div", { class: "sides" }, found.versions.map(version)),
  ];
}

function clusterCard(cluster) {
  const { differences } = cluster;
  const folded = differences.slice(OPEN_DIFFERENCES);
  const copies = html("div", { class: "copies" }, copyLines(cluster));
  const tags = html(
    "div",
    { class: "tags" },
    differences.length ? badge("warning", counted(differences.length, "difference")) : badge("kept", "No conflict"),
    html("span", null, counted(cluster.count, "copy", "copies")),
    html("span", null, `${cluster.count > 2 ? "up to " : ""}${Math.floor(100 * cluster.similarity)}% alike`),
    cluster.parallel && html("span", null, "things of one kind"),
  );
  return html(
    "article",
    { class: "card cluster" },
    html("header", null, tags, html("h4", null, cluster.text || cluster.places[0].file)),
    !differences.length && copies,
    differences.slice(0, OPEN_DIFFERENCES).map(fieldDifference),
    folded.length > 0 &&
      html(
        "details",
        null,
        html("summary", null, counted(folded.length, "more difference")),
        folded.map(fieldDifference),
      ),
    differences.length > 0 &&
      cluster.count > 2 &&
      html("details", null, html("summary", null, `All ${number(cluster.count)} copies`), copies),
  );
}

function clusterList(clusters) {
  if (!clusters.length) return "";
  const words = ({ text, places }) => [text, ...places.map((place) => place.file)];
  return listing({
    items: clusters,
    noun: ["cluster"],
    hint: "A field, a value or a page",
    text: (each) =>
      [words(each), each.differences.map((d) => [d.record, d.field, d.versions.map(words)])].flat(4).join(" "),
    filters: [{ name: "copies", label: "Copies", of: (each) => (each.differences.length ? "Differ" : "No conflict") }],
    sorts: {
      Importance: () => 0,
      Copies: by((each) => -each.count),
      Similarity: by((each) => -each.similarity),
      File: by((each) => each.places[0].file),
    },
    draw: clusterCard,
  });
}
