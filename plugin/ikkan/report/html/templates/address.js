// The address keeps every choice in a view, and the browser's history how far the reader had come in it.
// A choice is a control with a name. Whatever it governs listens to its `input` event.

const shownView = () => document.querySelector(".view:not([hidden])");
const controlsOf = (view) => [...view.querySelectorAll("input[name], select[name]")];
const listingsOf = (view) => [...view.querySelectorAll(".listing")];

// For a choice that is made in a drawing.
function hiddenChoice(name, input) {
  const control = html("input", { type: "hidden", name, input });
  control.choose = (value) => {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return control;
}

function rememberChoices() {
  const view = shownView();
  const chosen = controlsOf(view).filter((each) => each.value && each.selectedIndex !== 0);
  const query = new URLSearchParams(chosen.map(({ name, value }) => [name, value]));
  history.replaceState(progress(view), "", `#${view.dataset.view}${chosen.length ? `?${query}` : ""}`);
}

function restoreChoices(view, wanted) {
  const changed = controlsOf(view).filter((control) => {
    const [before, value] = [control.value, wanted.get(control.name) ?? ""];
    control.admit?.(value);
    control.value = value;
    if (control.selectedIndex < 0) control.selectedIndex = 0;
    return control.value !== before;
  });
  for (const control of changed) control.dispatchEvent(new Event("input"));
}

const progress = (view) => ({ top: scrollY, rows: listingsOf(view).map((list) => list.rows()) });

function restoreProgress(view, { top, rows }) {
  listingsOf(view).forEach((list, index) => list.extendTo(rows[index]));
  view.leftBy?.focus({ preventScroll: true });
  scrollTo(0, top);
}

// The browser would scroll back before the view is there.
function followProgress() {
  let waiting;
  const remember = () => history.replaceState(progress(shownView()), "");
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(waiting);
    waiting = setTimeout(remember, 150);
  });
  addEventListener("popstate", () => clearTimeout(waiting));
  addEventListener("click", ({ target }) => {
    if (target.closest("a[href^='#']")) shownView().leftBy = target.closest("a");
    remember();
  });
}
