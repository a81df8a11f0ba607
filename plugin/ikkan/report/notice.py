"""Findings as a box on a page that `mkdocs serve` shows."""

import re
from collections.abc import Sequence
from html import escape

from ikkan.findings import Finding
from ikkan.report.terminal import safe
from ikkan.report.text import TextReport

_MOST_SHOWN = 20
_NOTICE = re.compile(rb"(?s)<!--ikkan-notice-->.*?<!--/ikkan-notice-->")
_STYLE = """
#ikkan-notice, #ikkan-notice * { all: revert; box-sizing: border-box; }
#ikkan-notice { position: fixed; z-index: 2147483647; right: 16px; bottom: 16px; width: min(480px, 100vw - 32px);
  max-height: 45vh; overflow: auto; padding: 12px 16px; border: 1px solid #888a; border-left: 5px solid #e04a3f;
  border-radius: 6px; background: #fff; color: #1c1c1c; box-shadow: 0 4px 18px #0005; overflow-wrap: anywhere;
  font: 14px/1.45 system-ui, sans-serif; text-align: left; }
#ikkan-notice.ikkan-warning { border-left-color: #e69500; }
#ikkan-notice button { float: right; padding: 2px 10px; border: 1px solid #888; border-radius: 4px; background: none;
  color: inherit; font: inherit; cursor: pointer; }
#ikkan-notice ul { margin: 0; padding: 0; list-style: none; }
#ikkan-notice li { margin-top: 10px; }
#ikkan-notice small { display: block; opacity: 0.8; font-size: 12px; }
/* Each theme has its own switch, but every dark one has light text. */
@supports (color: oklch(from currentColor l c h)) {
  #ikkan-notice { color: oklch(from currentColor clamp(0.22, (l - 0.6) * 1000, 0.95) 0 0 / 1);
    background: oklch(from currentColor clamp(0.28, (0.6 - l) * 1000, 1) 0 0); }
}
@media print { #ikkan-notice { display: none; } }
"""
# Every save reloads the page, so a dismissal has to last until the findings change.
_SCRIPT = """
(() => {
  const box = document.getElementById("ikkan-notice"), key = "ikkan:" + location.pathname;
  box.querySelector("button").onclick = () => { box.remove(); sessionStorage.setItem(key, box.dataset.showing); };
  if (sessionStorage.getItem(key) === box.dataset.showing) box.remove();
})();
"""


def with_notice(page: bytes, findings: Sequence[Finding], showing: str) -> bytes:
    """In place of any notice that the page has. With no findings, it has none. A dismissal holds for one `showing`."""
    page = _NOTICE.sub(b"", page)
    if not findings:
        return page
    # Material's instant navigation swaps the article, and leaves the rest of the body as it was.
    ends = (page.rfind(b"</article>") if b"md-content__inner" in page else -1, page.rfind(b"</body>"), len(page))
    position = next(end for end in ends if end >= 0)
    return page[:position] + _notice(findings, showing).encode("ascii", "xmlcharrefreplace") + page[position:]


def _notice(findings: Sequence[Finding], showing: str) -> str:
    worst = "error" if any(finding.severity == "error" for finding in findings) else "warning"
    items = "".join(map(_item, findings[:_MOST_SHOWN]))
    if len(findings) > _MOST_SHOWN:
        items += f"<li>{len(findings) - _MOST_SHOWN:,} more are in the terminal.</li>"
    return (
        f"<!--ikkan-notice--><style>{_STYLE}</style>"
        f'<aside id="ikkan-notice" class="ikkan-{worst}" role="alert" lang="en" data-showing="{showing}">'
        f'<button type="button">Dismiss</button><b>ikkan: {TextReport().verdict(findings)}</b><ul>{items}</ul></aside>'
        f"<script>{_SCRIPT}</script><!--/ikkan-notice-->"
    )


def _item(finding: Finding) -> str:
    lines = [f"{finding.location} [{finding.rule}]", *(f"{each.location}: {each.note}" for each in finding.related)]
    lines += [f"{label}: {text.strip()}" for label, text in (("why", finding.why), ("help", finding.help)) if text]
    details = "".join(f"<small>{escape(safe(' '.join(line.split())))}</small>" for line in lines)
    return f"<li>{escape(safe(finding.message))}{details}</li>"
