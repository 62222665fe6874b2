// A control with data-open opens that dialog. One with data-send sends its value, or a form's fields, under that name.
export function wireControls(send) {
  function act(control, value) {
    const question = control.dataset.ask ?? control.querySelector("[data-ask]")?.dataset.ask;
    if (question && !confirm(question)) return;
    send({ [control.dataset.send]: value });
    if (!("stay" in control.dataset)) {
      control.closest("dialog")?.close();
      document.activeElement.blur(); // Otherwise Space would do it again.
    }
  }

  document.onclick = ({ target }) => {
    if (target.dataset.open) document.getElementById(target.dataset.open).showModal();
    else if (target.matches("button[data-send]")) act(target, target.value || null);
  };
  document.oninput = ({ target }) => target.matches("input[data-send]") && act(target, target.value);
  document.onsubmit = (event) => {
    if (!event.target.dataset.send) return;
    event.preventDefault();
    act(event.target, Object.fromEntries(new FormData(event.target)));
  };
}
