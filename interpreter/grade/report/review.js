// Lets the grader change points and add comments. It follows page.js in one script, and uses its functions.

/**
 * @typedef {{points?: number, was?: string, comment: string}} CriterionReview
 * @typedef {{comment: string, criteria: Record<string, CriterionReview>}} StudentReview
 * @typedef {{version: number, rubric: string, students: Record<string, StudentReview>}} Reviews
 */

/**
 * A student's name or a criterion's can be any text, even "__proto__".
 * @param {string} json
 * @returns {Reviews}
 */
function parseReviews(json) {
  /** @type {(key: string, value: unknown) => unknown} */
  const withoutPrototype = (_, value) => (value instanceof Object ? Object.setPrototypeOf(value, null) : value);
  /** @type {unknown} */
  const parsed = JSON.parse(json, withoutPrototype);
  return /** @type {Reviews} */ (parsed);
}

/**
 * Unsaved changes outlive a reload. They are dropped once a run of glibview has read other reviews.
 * @param {string} fromRun The reviews that the run read.
 */
function draftStore(fromRun) {
  const key = `glibview.reviews.${location.pathname}`;
  return {
    /** @returns {string} */
    read() {
      try {
        const [base, draft] = (localStorage.getItem(key) ?? "").split("\n");
        return base === fromRun && draft ? draft : fromRun;
      } catch {
        return fromRun;
      }
    },
    /** @param {string} draft */
    write(draft) {
      try {
        localStorage.setItem(key, `${fromRun}\n${draft}`);
      } catch {
        // A browser may refuse storage to a file. It still asks before the page closes with unsaved changes.
      }
    },
  };
}

/**
 * Shows a student's review on their card, and adds up the points.
 * @param {HTMLElement} card
 * @param {StudentReview | undefined} review
 */
function showReview(card, review) {
  let [sum, possible] = [0, 0];
  for (const criterion of all(HTMLElement, ".criterion", card)) {
    const points = one(HTMLInputElement, ".points", criterion);
    const own = review?.criteria[criterion.dataset.name ?? ""];
    const most = Number(points.max);
    let [earned, outcome, by] = [Number(criterion.dataset.points), criterion.dataset.outcome ?? "", ""];
    if (own?.points !== undefined) {
      const fits = own.points >= 0 && own.points <= most;
      [earned, by] = fits ? [own.points, ", by the grader"] : [most, ""];
      outcome = !fits ? "review" : earned === most ? "pass" : "fail";
    }
    criterion.className = `criterion ${outcome}`;
    one(HTMLElement, ".state", criterion).textContent = outcome + by;
    if (points !== document.activeElement) points.valueAsNumber = earned;
    one(HTMLInputElement, ".comment", criterion).value = own?.comment ?? "";
    sum += earned;
    possible += most;
  }
  one(HTMLInputElement, ".overall .comment", card).value = review?.comment ?? "";
  const bound = card.querySelector(".criterion.review") ? "up to " : "";
  const total = `${bound}${Number(sum.toPrecision(10))} / ${Number(possible.toPrecision(10))}`;
  for (const shown of all(HTMLElement, `#${CSS.escape(card.id)} .total, [href="#${CSS.escape(card.id)}"] .total`))
    shown.textContent = total;
}

/**
 * Moves to the next criterion that awaits review, going round to the first.
 * @param {Element} from
 */
function focusNextReview(from) {
  const waiting = all(HTMLInputElement, ".criterion.review .points").filter((box) => box.offsetParent);
  const next =
    waiting.find((box) => from.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING) ?? waiting[0];
  next?.focus();
  next?.select();
  next?.closest(".criterion")?.scrollIntoView({ block: "center" });
}

/** @param {string} json */
function downloadReviews(json) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  link.download = "reviews.json";
  link.click();
}

/** @param {HTMLElement} bar The part of the page that has the reviews of the run, and the buttons. */
function startReviewing(bar) {
  const store = draftStore(bar.dataset.reviews ?? "");
  const reviews = parseReviews(store.read());
  let saved = JSON.stringify(parseReviews(bar.dataset.reviews ?? ""));
  const isUnsaved = () => JSON.stringify(reviews) !== saved;
  const showStatus = () => {
    const waiting = document.querySelectorAll(".criterion.review").length;
    const text = `${waiting || "Nothing"} to review${isUnsaved() ? "; not saved" : ""}`;
    one(HTMLElement, "[role=status]", bar).textContent = text;
  };

  for (const card of all(HTMLElement, ".student[data-key]")) {
    const key = card.dataset.key ?? "";
    /** @type {(box: HTMLInputElement, undoes?: boolean) => void} */
    const record = (box, undoes = false) => {
      const student = (reviews.students[key] ??= { comment: "", criteria: {} });
      Object.setPrototypeOf(student.criteria, null);
      const { name, outcome } = /** @type {HTMLElement | null} */ (box.closest(".criterion"))?.dataset ?? {};
      const review = name === undefined ? undefined : (student.criteria[name] ??= { comment: "" });
      if (box.matches(".comment")) (review ?? student).comment = box.value;
      else if (review && (undoes || !box.validity.valid)) delete review.points;
      else if (review) Object.assign(review, { points: box.valueAsNumber, was: outcome });
      store.write(JSON.stringify(reviews));
      showReview(card, student);
      showStatus();
    };
    for (const box of all(HTMLInputElement, "input", card)) {
      box.addEventListener("input", () => record(box));
      box.addEventListener("blur", () => showReview(card, reviews.students[key]));
      box.addEventListener("keydown", ({ key: pressed, isComposing }) => {
        if (pressed === "Escape" && box.matches(".points")) {
          box.value = /** @type {HTMLElement} */ (box.closest(".criterion")).dataset.points ?? "";
          record(box, true);
        } else if (pressed === "Enter" && !isComposing && box.reportValidity()) {
          record(box);
          focusNextReview(box);
        }
      });
    }
    showReview(card, reviews.students[key]);
  }

  const save = () => {
    downloadReviews(`${JSON.stringify(reviews, null, 2)}\n`);
    saved = JSON.stringify(reviews);
    showStatus();
  };
  one(HTMLElement, "#save").addEventListener("click", save);
  one(HTMLElement, "#next-review").addEventListener("click", () => focusNextReview(bar));
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  addEventListener("beforeunload", (event) => {
    if (isUnsaved()) event.preventDefault();
  });
  showStatus();
}

for (const bar of all(HTMLElement, "#reviewing")) startReviewing(bar);
