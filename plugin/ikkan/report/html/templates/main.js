// Reading the data, and showing the view that the address names. A view is drawn when it is first shown.

const VIEWS = {
  overview: (view, data) => firstFindings(data.first),
  findings: (view, data) => view.append(findingList(data.findings)),
  edits: (view, data) => view.append(editList(data.edits)),
  suggestions: (view, data) => view.append(suggestionList(data.suggestions)),
  map(view, data) {
    view.querySelector("[data-without]").hidden = data.edges.length > 0;
    view.append(dependencyMap(data));
  },
  duplicates: (view, data) => view.append(clusterList(data.clusters)),
  links: (view, data) => view.append(findingList(findingsOf(data, "links"))),
  translations: (view, data) => data.translations && translationsView(view, data),
  updates(view, data) {
    byId("intervals")?.append(intervalList(data));
    byId("stale")?.append(findingList(findingsOf(data, "stale"), 10));
  },
  evolution: (view, data) => data.history && evolutionView(view, data),
};

const NEEDS = {
  overview: ["first"],
  findings: ["findings"],
  edits: ["edits"],
  suggestions: ["suggestions"],
  map: ["edges", "pages"],
  duplicates: ["clusters"],
  links: ["findings"],
  translations: ["translations"],
  updates: ["history", "findings", "pages"],
  evolution: ["history", "pages"],
};
const reading = {};
const drawing = {};

async function readPart(name) {
  const { type, textContent } = byId(`data-${name}`);
  if (type === "application/json") return JSON.parse(textContent);
  const packed = atob(textContent);
  const bytes = new Uint8Array(packed.length);
  for (let index = 0; index < packed.length; index++) bytes[index] = packed.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function drawView(name, view) {
  const data = {};
  for (const part of NEEDS[name]) data[part] = await (reading[part] ??= readPart(part));
  VIEWS[name](view, { ...data, pages: new Map(data.pages) });
}

async function showView() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : "overview";
  for (const view of document.querySelectorAll(".view")) view.hidden = view.dataset.view !== name;
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  const view = document.querySelector(".view:not([hidden])");
  await (drawing[name] ??= drawView(name, view));
  view.querySelector(".listing")?.choose(new URLSearchParams(query));
  return view;
}

// The address keeps the search and the filters, so that Back returns to them.
function rememberChoices({ target }) {
  const list = document.querySelector(".view:not([hidden]) .listing");
  if (!list?.contains(target)) return;
  const chosen = [...list.querySelectorAll(".controls [name]")].filter(
    (each) => each.value && each.selectedIndex !== 0,
  );
  const query = new URLSearchParams(chosen.map(({ name, value }) => [name, value]));
  history.replaceState(null, "", `#${list.closest(".view").dataset.view}${chosen.length ? `?${query}` : ""}`);
}

function offerThemes() {
  const button = byId("theme");
  const set = (dark) => (button.ariaPressed = `${dark}`);
  set(matchMedia("(prefers-color-scheme: dark)").matches);
  button.addEventListener("click", () => {
    document.documentElement.dataset.theme = set(button.ariaPressed !== "true") === "true" ? "dark" : "light";
  });
  button.hidden = false;
}

function searchOnSlash(event) {
  const search = document.querySelector(".view:not([hidden]) [type=search]");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !search || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
}

function start() {
  offerThemes();
  document.querySelector("nav").hidden = false;
  showView();
  addEventListener("keydown", searchOnSlash);
  addEventListener("change", rememberChoices);
  addEventListener("hashchange", async () => {
    const fromTab = document.activeElement.matches("nav a");
    const view = await showView();
    if (!fromTab) view.querySelector("h2").focus();
    scrollTo(0, 0);
  });
}

start();
