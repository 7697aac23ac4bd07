// Streamlit's text area reports on Ctrl+Enter. This presses it for the person at each pause.

const PAUSE_MS = 250;

export default function () {
  let timer = 0;
  /** @param {Event} event */
  const wait = ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement && target.closest("[role=dialog]"))) return;
    const press = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    clearTimeout(timer);
    timer = setTimeout(() => target.dispatchEvent(press), PAUSE_MS);
  };
  addEventListener("input", wait);
  return () => removeEventListener("input", wait);
}
