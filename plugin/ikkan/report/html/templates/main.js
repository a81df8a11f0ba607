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
    byId("stale")?.append(findingList(findingsOf(data, "stale"), { step: 10, prefix: "stale-" }));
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
const THEME = "ikkan-theme";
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

async function showView(byLink) {
  const [wanted, ...query] = location.hash.slice(1).split("?");
  const [name, left] = [Object.hasOwn(VIEWS, wanted) ? wanted : "overview", history.state];
  for (const view of document.querySelectorAll(".view")) view.hidden = view.dataset.view !== name;
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  const view = shownView();
  await (drawing[name] ??= drawView(name, view));
  if (view.hidden) return;
  restoreChoices(view, new URLSearchParams(query.join("?")));
  const link = document.activeElement;
  if (left) restoreProgress(view, left);
  else if (link.matches("a") && view.contains(link)) view.querySelector(".listing")?.scrollIntoView();
  else {
    if (byLink && !link.matches("nav a")) view.querySelector("h2").focus();
    scrollTo(0, 0);
  }
}

// A sandboxed preview of the file has no storage, and throws.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function offerThemes() {
  const [button, system] = [byId("theme"), matchMedia("(prefers-color-scheme: dark)")];
  const usual = () => (system.matches ? "dark" : "light");
  let chosen = withStorage((storage) => storage.getItem(THEME));
  function show() {
    document.documentElement.dataset.theme = chosen ?? "";
    button.ariaPressed = `${(chosen ?? usual()) === "dark"}`;
  }
  button.addEventListener("click", () => {
    const other = button.ariaPressed === "true" ? "light" : "dark";
    chosen = other === usual() ? null : other;
    withStorage((storage) => (chosen ? storage.setItem(THEME, chosen) : storage.removeItem(THEME)));
    show();
  });
  system.addEventListener("change", show);
  show();
  button.hidden = false;
}

function searchOnSlash(event) {
  const search = shownView().querySelector("[type=search]");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !search || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
}

function start() {
  offerThemes();
  document.querySelector("nav").hidden = false;
  showView();
  addEventListener("keydown", searchOnSlash);
  addEventListener("input", rememberChoices);
  addEventListener("hashchange", () => showView(true));
  followProgress();
}

start();
