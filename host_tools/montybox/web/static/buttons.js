// Fingers, the mouse and the keyboard all hold the box's buttons down, as on the real one.
export function wireButtons(report) {
  const buttons = [...document.querySelectorAll("[data-button]")];
  const holders = new Map();

  function hold(holder, button) {
    if (button) holders.set(holder, button);
    else if (!holders.delete(holder)) return;
    const held = [...holders.values()];
    for (const each of buttons) each.classList.toggle("held", held.includes(each));
    report(held.map((each) => Number(each.dataset.button)));
  }

  for (const button of buttons) {
    button.onpointerdown = (event) => event.button === 0 && hold(event.pointerId, button);
    button.oncontextmenu = (event) => event.preventDefault();
    // Enter, Space and screen readers click with no pointer.
    button.onclick = (event) => {
      if (event.detail) return;
      hold("click", button);
      hold("click");
    };
  }
  // People reach for the door itself.
  for (const doorway of document.querySelectorAll(".doorway")) {
    doorway.onclick = () => doorway.nextElementSibling.click();
  }
  onpointerup = onpointercancel = (event) => hold(event.pointerId);
  onkeyup = (event) => hold(event.code);
  onblur = () => [...holders.keys()].forEach((holder) => hold(holder));
  onkeydown = (event) => {
    // By its place too, since on a French keyboard the digits need Shift.
    const names = [event.key.toLowerCase(), event.code.replace("Digit", "")];
    const button = buttons.find((each) => names.includes(each.dataset.key));
    const isTyping = event.target.matches("input") || document.querySelector("dialog[open]");
    if (!button || button.disabled || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) hold(event.code, button);
  };
}

// For a game that needs only presses, and not how long they are held.
export function wirePresses(press) {
  let before = [];
  wireButtons((held) => {
    held.filter((button) => !before.includes(button)).forEach((button) => press(button));
    before = held;
  });
}
