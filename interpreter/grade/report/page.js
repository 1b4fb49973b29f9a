// glibview is built without Node, so this is JavaScript, with its types in comments.

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {Kind[]}
 */
function all(kind, selector, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof kind ? [element] : []));
}

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
function one(kind, selector, within = document) {
  const [element] = all(kind, selector, within);
  if (!element) throw new Error(`The report has no ${selector}`);
  return element;
}

/**
 * Without case or accents.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * A scene's names and messages, but not its sliders' numbers or source lines.
 * @param {HTMLElement} scene
 * @returns {{card: HTMLElement, name: string, rest: string}}
 */
function searchEntry(scene) {
  /** @type {(selector: string) => string} */
  const textOf = (selector) =>
    all(HTMLElement, selector, scene.closest(".student") ?? scene)
      .filter((element) => scene.contains(element) || !element.closest("article"))
      .map((element) => element.textContent)
      .join("\n");
  const rest = textOf(
    "header h3, .badge, .finding .file, .message, .control span, .trial span, .criterion:not(.pass) h3",
  );
  // The second copy lets "noise" find "uNoiseAmp".
  const apart = rest.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return { card: scene, name: plain(textOf(".who :is(b, small)")), rest: plain(`${rest}\n${apart}`) };
}

/**
 * A word that is part of some student's name finds only names. It may be any part, since Canvas joins "Jane Doe" into
 * "doejane". Any other word must start a word, or "li" would find every ".glib".
 * @param {ReturnType<typeof searchEntry>[]} entries
 * @param {string} word
 * @returns {(entry: ReturnType<typeof searchEntry>) => boolean}
 */
function wordTest(entries, word) {
  if (entries.some(({ name }) => name.includes(word))) return ({ name }) => name.includes(word);
  const boundary = /^[\p{L}\p{N}]/u.test(word) ? "(?<![\\p{L}\\p{N}])" : "";
  const pattern = new RegExp(boundary + word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "u");
  return ({ rest }) => pattern.test(rest);
}

/** The filter is kept in the address, so that Back and a reload find it. */
function startFilter() {
  const filter = one(HTMLInputElement, "#filter");
  const picturesOnly = one(HTMLInputElement, "#pictures-only");
  const matches = one(HTMLElement, "#matches");
  const scenes = all(HTMLElement, "article").map(searchEntry);

  const apply = () => {
    const wanted = filter.value.trim();
    const tests = (plain(wanted).match(/[^\s,]+/g) ?? []).map((word) => wordTest(scenes, word));
    for (const scene of scenes) scene.card.hidden = !tests.every((matchesWord) => matchesWord(scene));
    for (const link of all(HTMLAnchorElement, "#side-by-side a")) {
      const student = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
      link.hidden = !student?.querySelector("article:not([hidden])");
    }
    const count = scenes.filter(({ card }) => !card.hidden).length;
    const found = count > 0 ? `${count} of ${scenes.length} ${count > 1 ? "match" : "matches"}` : "Nothing matches";
    matches.textContent = wanted ? `${found} “${wanted}”.` : "";
  };
  const restore = () => {
    const kept = new URL(location.href).searchParams;
    filter.value = kept.get("filter") ?? "";
    picturesOnly.checked = kept.has("pictures");
    apply();
  };
  const keep = () => {
    apply();
    const kept = new URLSearchParams(filter.value ? { filter: filter.value } : {});
    if (picturesOnly.checked) kept.set("pictures", "only");
    const address = new URL(location.href);
    address.search = kept.toString();
    history.replaceState(null, "", address);
  };
  filter.addEventListener("input", keep);
  picturesOnly.addEventListener("input", keep);
  addEventListener("popstate", restore);
  restore();
}

/** Next and previous go round the pictures that the filter has left. */
function startEnlarging() {
  const dialog = one(HTMLDialogElement, "dialog");
  /** @type {HTMLButtonElement[]} */
  let pictures = [];
  let index = 0;

  /** @param {number} wanted */
  const show = (wanted) => {
    index = (wanted + pictures.length) % pictures.length;
    const images = all(HTMLImageElement, "img", pictures[index]);
    one(HTMLElement, "#enlarged").replaceChildren(...images.map((image) => image.cloneNode()));
    const beside = images.length > 1 ? ", beside the instructor's" : "";
    one(HTMLElement, "#caption").textContent = `${images[0]?.alt ?? ""}${beside} (${index + 1} of ${pictures.length})`;
  };
  for (const button of all(HTMLButtonElement, "button.picture")) {
    button.addEventListener("click", () => {
      pictures = all(HTMLButtonElement, "article:not([hidden]) button.picture");
      show(pictures.indexOf(button));
      dialog.showModal();
    });
  }
  one(HTMLElement, "#previous").addEventListener("click", () => show(index - 1));
  one(HTMLElement, "#next").addEventListener("click", () => show(index + 1));
  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") show(key === "ArrowLeft" ? index - 1 : index + 1);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target instanceof Element && !target.closest("#previous, #next, #caption")) dialog.close();
  });
  dialog.addEventListener("close", () => pictures[index]?.focus());
}

/** A line of carets can't follow a source line that wraps, so what it points to is marked in its place. */
function markSourceLines() {
  for (const excerpt of all(HTMLElement, ".finding pre")) {
    const [line = "", carets = ""] = excerpt.textContent.split("\n");
    const characters = Array.from(line);
    const start = carets.indexOf("^");
    const mark = document.createElement("mark");
    mark.textContent = characters.slice(start, carets.length).join("") || " ";
    excerpt.replaceChildren(characters.slice(0, start).join(""), mark, characters.slice(carets.length).join(""));
  }
}

/** A sheet of paper can start at any message, so in print each one says whose it is. */
function nameOwners() {
  for (const card of all(HTMLElement, ".student")) {
    const owner = card.querySelector(".who b, h3")?.textContent ?? "";
    for (const part of all(HTMLElement, ".finding, .criterion", card)) part.dataset.owner = owner;
  }
}

/** With a rubric, the page stores a picture only where it first appears. */
function fillRepeatedPictures() {
  /** @type {Map<string | undefined, HTMLImageElement>} */
  const firsts = new Map();
  for (const image of all(HTMLImageElement, "img[data-picture]")) {
    const first = firsts.get(image.dataset.picture);
    if (first) image.src = first.src;
    else firsts.set(image.dataset.picture, image);
  }
}

fillRepeatedPictures();
for (const copy of all(HTMLImageElement, "img.reference")) copy.src = one(HTMLImageElement, "#reference").src;
markSourceLines();
nameOwners();
startFilter();
startEnlarging();
