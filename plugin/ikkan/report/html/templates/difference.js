// Marking where two texts differ: by word, and by character in Japanese.

const TOKEN =
  /[\p{sc=Han}\p{sc=Hiragana}]|[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|\s+|[^]/gu;
const WORD = /[\p{L}\p{N}]/u;
const MARKUP = /[*`\s]/;
const ALIKE = 0.4;

// Which tokens of each side belong to their longest common subsequence.
function common(one, other) {
  const same = (i, j) => one[i] === other[j] || (!one[i].trim() && !other[j].trim());
  const lengths = Array.from({ length: one.length + 1 }, () => new Uint16Array(other.length + 1));
  for (let i = one.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      lengths[i][j] = same(i, j) ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  const kept = [one.map(() => false), other.map(() => false)];
  for (let i = 0, j = 0; i < one.length && j < other.length;) {
    if (same(i, j)) kept[0][i++] = kept[1][j++] = true;
    else if (lengths[i + 1][j] >= lengths[i][j + 1]) i++;
    else j++;
  }
  return kept;
}

// For `compare: words`, which minds neither order, case nor punctuation.
function commonWords(...sides) {
  return sides.map((tokens, side) => {
    const others = sides[1 - side].map(searchable);
    const taken = (at) => at >= 0 && others.splice(at, 1).length > 0;
    return tokens.map((token) => !WORD.test(token) || taken(others.indexOf(searchable(token))));
  });
}

// Markdown's own signs are marked only if nothing else differs.
function withoutMarkup(tokens, kept) {
  const plain = kept.map((flags, side) => flags.map((flag, index) => flag || MARKUP.test(tokens[side][index])));
  return plain.flat().every(Boolean) ? kept : plain;
}

// Runs of [text, differs]. A space between two differences is part of them.
function runs(tokens, kept) {
  const found = [];
  tokens.forEach((token, index) => {
    const differs = token.trim() ? !kept[index] : kept[index - 1] === false && kept[index + 1] === false;
    if (found.at(-1)?.[1] === differs) found.at(-1)[0] += token;
    else found.push([token, differs]);
  });
  return found;
}

// The runs of each text, or null if they are equal or have too little in common to compare.
function difference(one, other, unordered) {
  const tokens = [one, other].map((text) => text.match(TOKEN) ?? []);
  const kept = unordered ? commonWords(...tokens) : withoutMarkup(tokens, common(...tokens));
  const letters = (list) => list.join("").replace(/[^\p{L}\p{N}]/gu, "").length;
  const shared = letters(tokens[0].filter((_, index) => kept[0][index]));
  const sides = tokens.map((list, side) => runs(list, kept[side]));
  const differs = sides.flat().some(([, changed]) => changed);
  return differs && shared >= ALIKE * Math.max(1, Math.min(...tokens.map(letters))) ? sides : null;
}

function mark(text, kind) {
  return text && html("mark", { class: text.length > 40 ? `${kind} long` : kind }, text);
}

const marks = (found, kind) => found.map(([text, differs]) => (differs ? mark(text, kind) : text));
