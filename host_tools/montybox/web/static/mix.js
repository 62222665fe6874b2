// A mix of hosts is one option of the list, whose value is written as the command has it: classic:3,lazy:1.
import { $, all } from "./dom.js";

export function wireMix(form) {
  const option = $("#mixed");
  const shares = all("#mix input");

  for (const [, host, share] of option.value.matchAll(/([a-z][\w-]*)(?: *[:=] *([\d./%]+(?:,\d+)?))?/g)) {
    const field = shares.find((each) => each.dataset.host === host);
    if (field) field.value = share ?? "1";
  }
  $("#mix").addEventListener("input", () => {
    const given = shares.filter((field) => field.value.trim());
    // With no share at all, the answer says what is missing.
    const parts = (given.length > 0 ? given : shares).map(
      (field) => `${field.dataset.host}:${field.value.trim() || 0}`,
    );
    option.value = parts.join(",");
  });

  function showShares() {
    $("#mix").hidden = !option.selected;
  }
  form.addEventListener("input", showShares);
  showShares();
}
