// The file list and the diffs. A diff is parsed only when it is opened, and long lists come a page at a
// time, so the report of a large tree opens at once. Users' text enters the page only as text nodes.
"use strict";

const FILES_PER_PAGE = 200;
const ROWS_PER_PAGE = 1000;

const byId = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(byId(id).textContent);
const { files, remedies } = readJson("index");
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
let opened = -1;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Fill `list` with the first items, and let `button` add the rest a page at a time. */
function showInPages(list, button, items, pageSize, draw, atLeast = 0) {
  let shown = 0;
  const showUpTo = (end) => {
    for (const item of items.slice(shown, end)) list.append(...draw(item));
    shown = end;
    button.hidden = shown >= items.length;
    button.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  };
  button.onclick = () => showUpTo(shown + pageSize);
  list.replaceChildren();
  showUpTo(atLeast + pageSize);
}

function drawFile(index) {
  const { path, share, errors, warnings } = files[index];
  const cut = path.lastIndexOf("/") + 1;
  const badge = (count, severity) =>
    count ? element("span", { className: `badge ${severity}`, title: counted(count, severity) }, count) : "";
  const link = element(
    "a",
    { href: `#${index}`, id: `file-${index}`, ariaCurrent: index === opened ? "true" : null },
    element("span", { className: "path" }, path.slice(cut), element("small", {}, path.slice(0, cut))),
    badge(errors, "error"),
    badge(warnings, "warning"),
    element("span", { className: "share", title: "CUDA uses that translate by themselves" }, share),
  );
  return [element("li", {}, link)];
}

function filterFiles() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const [kind, value] = byId("show").value.split(":");
  const isChosen = {
    all: () => true,
    errors: (file) => file.errors,
    warnings: (file) => file.warnings,
    clean: (file) => !file.errors && !file.warnings,
    code: (file) => file.codes.includes(value),
    library: (file) => file.libraries.includes(value),
  }[kind];
  const isNamed = (file) => words.every((word) => file.path.toLowerCase().includes(word));
  const chosen = [...files.keys()].filter((index) => isChosen(files[index]) && isNamed(files[index]));
  byId("count").textContent = `${chosen.length.toLocaleString("en")} of ${counted(files.length, "file")}`;
  showInPages(byId("files"), byId("more-files"), chosen, FILES_PER_PAGE, drawFile);
  return chosen;
}

/** The pieces of `text`, with the words marked that `other` has fewer of. */
function markedWords(text, other) {
  const split = (line) => line.match(/[\p{L}\p{N}_$]+|\s+|[^]/gu) ?? [];
  const spare = new Map();
  for (const word of split(other)) spare.set(word, (spare.get(word) ?? 0) + 1);
  return split(text).map((word) => {
    const left = spare.get(word) ?? 0;
    spare.set(word, left - 1);
    return left > 0 || !word.trim() ? word : element("mark", {}, word);
  });
}

function drawSide(number, text, other, className) {
  const changed = number && other !== text;
  const pieces = changed && other !== null ? markedWords(text, other) : [text ?? ""];
  return [
    element("td", { className: "number" }, number || ""),
    element("td", { className: changed ? className : "" }, ...pieces),
  ];
}

function drawDiagnostic([severity, code, message]) {
  const cell = element(
    "td",
    { colSpan: 4, title: remedies[code] ?? "" },
    element("span", { className: `badge ${severity}` }, severity),
    message,
    element("code", {}, code),
  );
  return element("tr", { className: `diagnostic ${severity}` }, cell);
}

/** A row is the count of lines left out, or two line numbers and their texts, the second only if it differs. */
function drawRow(row, diagnostics, target) {
  if (typeof row === "number") {
    return [element("tr", { className: "gap" }, element("td", { colSpan: 4 }, counted(row, "unchanged line")))];
  }
  const [oldNumber, newNumber, oldText, newText = oldText] = row;
  const line = element(
    "tr",
    { className: oldNumber === target ? "target" : "" },
    ...drawSide(oldNumber, oldText, newText, "old"),
    ...drawSide(newNumber, newText, oldText, "new"),
  );
  return [line, ...(diagnostics[oldNumber] ?? []).map(drawDiagnostic)];
}

function openFile(index, target) {
  const file = files[index];
  const { rows, diagnostics, unplaced } = readJson(`diff-${index}`);
  byId(`file-${opened}`)?.removeAttribute("aria-current");
  byId(`file-${index}`)?.setAttribute("aria-current", "true");
  opened = index;

  const facts = [counted(file.errors, "error"), counted(file.warnings, "warning")];
  if (file.uses) facts.unshift(`${file.automatic.toLocaleString("en")} of ${counted(file.uses, "CUDA use")} translated`);
  byId("heading").replaceChildren(element("h3", {}, file.path), element("p", { className: "quiet" }, facts.join(" · ")));

  const draw = (row) => drawRow(row, diagnostics, target);
  showInPages(byId("rows"), byId("more-rows"), rows, ROWS_PER_PAGE, draw, rows.findIndex((row) => row[0] === target));
  byId("rows").prepend(...unplaced.map(drawDiagnostic));
  const line = document.querySelector(".target");
  byId("pane").scrollTop = line ? line.offsetTop - byId("pane").clientHeight / 3 : 0;
}

/** `#12` opens a file, and `#12:40` one of its lines. */
function followAddress() {
  const [, index, line] = /^#(\d+)(?::(\d+))?$/.exec(location.hash) ?? [];
  if (!(index in files)) return;
  openFile(Number(index), Number(line));
  byId("browser").scrollIntoView({ block: "nearest" });
}

function showCause(event) {
  byId("search").value = "";
  byId("show").value = `code:${event.target.dataset.code}`;
  openFile(filterFiles()[0]);
  byId("browser").scrollIntoView();
}

byId("search").addEventListener("input", filterFiles);
byId("show").addEventListener("change", filterFiles);
for (const button of document.querySelectorAll("[data-code]")) button.addEventListener("click", showCause);
addEventListener("hashchange", followAddress);
// A second click on the same link changes no address.
addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && followAddress());

byId("browser").hidden = !files.length;
filterFiles();
if (files.length) openFile(0);
followAddress();
