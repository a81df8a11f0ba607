// Line charts over the snapshots.

const PLOT = { height: 210, top: 8, right: 24, bottom: 24, left: 46 };

// Drawn at its true size, and again when that changes, so that its text is never scaled.
function fitted(draw, attributes) {
  const holder = html("div", attributes);
  let drawn = 0;
  holder.redraw = () => holder.replaceChildren(draw((drawn = holder.clientWidth)));
  const refit = () => holder.clientWidth && holder.clientWidth !== drawn && holder.redraw();
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(holder);
  queueMicrotask(refit);
  return holder;
}

function axisTicks(most) {
  const power = 10 ** Math.floor(Math.log10((most || 1) / 4));
  const step = [1, 2, 2.5, 5, 10].map((factor) => factor * power).find((size) => size * 4 >= (most || 1));
  return Array.from({ length: Math.ceil((most || 1) / step - 1e-9) + 1 }, (_, index) => +(index * step).toPrecision(6));
}

function linePath(values, x, y) {
  const point = (value, index) => `${(values[index - 1] ?? null) === null ? "M" : "L"}${x(index)},${y(value)}h0`;
  return values.map((value, index) => (value === null ? "" : point(value, index))).join("");
}

// `series` are [name, values]. The legend gives the values at the cursor, which a pointer, a finger or a key moves.
function lineChart(title, labels, series, areShares) {
  const [format, tickText] = areShares ? [percent, (tick) => `${exactly(100 * tick)}%`] : [roughly, exactly];
  const ticks = axisTicks(largest(series.flatMap(([, values]) => values)));
  const last = labels.length - 1;
  const legend = html("p", { class: "legend", "aria-live": "polite" });
  const cursor = svg("line", { class: "cursor", y1: PLOT.top, y2: PLOT.height - PLOT.bottom });
  const y = (value) => PLOT.top + (1 - value / ticks.at(-1)) * (PLOT.height - PLOT.top - PLOT.bottom);
  let x,
    at = last;

  function point(index) {
    at = Math.max(0, Math.min(last, index));
    const reading = ([name, values], style) =>
      html(
        "span",
        null,
        sample(`series-${style}`),
        `${name} `,
        html("b", null, values[at] === null ? "–" : format(values[at])),
      );
    legend.replaceChildren(...series.map(reading), html("span", null, `in ${labels[at]}`));
    filled(cursor, { x1: x(at), x2: x(at) }, []);
  }

  function draw(width) {
    const step = (width - PLOT.left - PLOT.right) / last;
    const every = Math.ceil(80 / step);
    x = (index) => PLOT.left + index * step;
    point(at);
    const follow = ({ clientX, currentTarget }) =>
      point(Math.round((clientX - currentTarget.getBoundingClientRect().left - PLOT.left) / step));
    const events = {
      pointerdown: follow,
      pointermove: follow,
      keydown: (event) => point(at + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)),
    };
    const dated = (label, index) =>
      (last - index) % every === 0 && svg("text", { x: x(index), y: PLOT.height - 5, "text-anchor": "middle" }, label);
    return svg(
      "svg",
      { class: "chart plot", width, height: PLOT.height, tabindex: 0, role: "img", "aria-label": title, ...events },
      ticks.map((tick) => [
        svg("line", { class: "rule", x1: PLOT.left, x2: x(last), y1: y(tick), y2: y(tick) }),
        svg("text", { x: PLOT.left - 7, y: y(tick) + 4, "text-anchor": "end" }, tickText(tick)),
      ]),
      labels.map(dated),
      cursor,
      series.map(([, values], style) => [
        svg("path", { class: `stroke series-${style}`, d: linePath(values, x, y) }),
        values[last] !== null &&
          svg("circle", { class: `series-${style}`, fill: "currentColor", cx: x(last), cy: y(values[last]), r: 3 }),
      ]),
    );
  }
  return html("div", { class: "panel" }, legend, fitted(draw));
}
