// An option of a list may have a `data-rule`, which says what it means. The rule of the one that is chosen is
// shown in the `.rule` that follows the list.
export function showRulesIn(element) {
  for (const rule of element.querySelectorAll("select + .rule")) {
    rule.textContent = rule.previousElementSibling.selectedOptions[0]?.dataset.rule ?? "";
  }
}

document.addEventListener("input", () => showRulesIn(document));
