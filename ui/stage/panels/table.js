// A view's table. In the table of points, each weight is a box to type in.

/** @import { Table } from "../messages.js" */
/** @import { Editor } from "../state/editor.js" */
import { element, setAttributes, setText, syncChildren, whenChanged } from "../dom.js";

/** @param {HTMLTableElement} table @param {Table} contents @param {Editor} editor */
export function drawTable(table, { head, rows, ids = [], weightColumn }, editor) {
  const [top, body] = [table.createTHead(), table.tBodies[0] ?? table.createTBody()];
  syncChildren(top.rows[0] ?? top.insertRow(), head, () => element("th"), setText);
  whenChanged(body, weightColumn ?? null, () => body.replaceChildren());
  syncChildren(
    body,
    [...rows.entries()],
    () => element("tr"),
    (line, [row, texts]) =>
      syncChildren(
        line,
        [...texts.entries()],
        () => element("td"),
        (cell, [column, text]) =>
          column === weightColumn
            ? drawWeight(cell, ids[row], `Weight of point ${texts[0]}`, editor)
            : setText(cell, text),
      ),
  );
}

/**
 * Python reads what is typed. Its answer brings the new weight, or says what is wrong.
 * @param {HTMLElement} cell @param {number} id @param {string} label @param {Editor} editor
 */
function drawWeight(cell, id, label, editor) {
  const box =
    cell.querySelector("input") ??
    cell.appendChild(element("input", { type: "text", enterKeyHint: "done", autocomplete: "off" }));
  if (box.matches(".typing")) return;
  const weight = String(editor.weightOf(id)); // the table's own text is rounded
  setAttributes(box, { "aria-label": label, title: weight });
  box.value = weight;
  box.oninput = () => box.classList.add("typing");
  const send = () => {
    if (box.matches(".typing")) editor.dispatch({ weigh: { id, text: box.value } });
    box.classList.remove("typing");
  };
  box.onblur = send;
  box.onkeydown = ({ key }) => {
    if (key === "Enter") send();
    if (key !== "Escape") return;
    box.classList.remove("typing");
    box.value = weight;
  };
}
