// Suggestions, each with its evidence and its YAML.

async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

function yamlBlock(suggestion) {
  // Indented to stand under `constraints:`.
  const source = html("pre", null, `${suggestion.yaml.trimEnd().replace(/^(?=.)/gm, "  ")}\n`);
  const button = html("button", { type: "button", class: "copy", click: copy }, "Copy YAML");
  async function copy() {
    button.textContent = (await copyText(source)) ? "Copied" : "Press Ctrl+C";
    announce(`${suggestion.name}: ${button.textContent}`);
    setTimeout(() => (button.textContent = "Copy YAML"), 2000);
  }
  return html("div", { class: "yaml" }, source, button);
}

function failures({ findings, failures: count }) {
  const some = count > findings.length ? `, the first ${findings.length}` : "";
  const summary = html("summary", null, `What it would report today: ${counted(count, "finding")}${some}`);
  return count > 0 && html("details", null, summary, findings.map(findingCard));
}

function suggestionCard(suggestion) {
  const tags = html(
    "div",
    { class: "tags" },
    suggestion.holds ? badge("kept", "Holds") : badge("warning", "Almost holds: may be a bug"),
    html("span", { class: "name" }, suggestion.name),
    html("span", null, `score ${suggestion.score.toFixed(2)}`),
  );
  return html(
    "article",
    { class: "card suggestion" },
    html("header", null, tags, html("h4", null, suggestion.reason)),
    sides(suggestion.places),
    failures(suggestion),
    yamlBlock(suggestion),
    html("footer", null, html("p", null, "Or run ", html("code", null, `ikkan suggest --accept ${suggestion.id}`))),
  );
}

function suggestionList(suggestions) {
  if (!suggestions.length) return "";
  return listing({
    items: suggestions,
    noun: ["suggestion"],
    hint: "A word or a page",
    text: (each) => [each.id, each.reason, each.yaml, ...each.places.map(placeText)].join(" "),
    filters: [{ name: "holds", label: "Today", of: (each) => (each.holds ? "Holds" : "Almost holds") }],
    sorts: { Rank: () => 0, File: by((each) => each.places[0].file), Name: by((each) => each.name) },
    draw: suggestionCard,
  });
}
