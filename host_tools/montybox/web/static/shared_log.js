// The shared file's plays, in the format of a box's log (docs/formats.md), kept in the browser if it allows.
const STORE = "montybox-plays-1";

const randomHex = (bytes) => [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

function seal(text) {
  let crc = ~0;
  for (const letter of text) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  crc = ~crc >>> 0;
  return `${text},${[0, 1, 2, 3].map((place) => String.fromCharCode(97 + (Math.floor(crc / 26 ** place) % 26))).join("")}`;
}

export function openLog(format, onNoStorage) {
  let kept = { box: format.letter + randomHex(8), log: `L${randomHex(4)}`, rounds: [] };
  // Another tab may have played since, so the store is read before every use.
  function current() {
    try {
      const stored = JSON.parse(localStorage.getItem(STORE));
      if (stored?.rounds?.length >= kept.rounds.length) kept = stored;
    } catch {
      onNoStorage();
    }
    return kept;
  }
  return {
    rounds: () => current().rounds,
    name: () => `montybox-plays-${current().log.slice(1)}.csv`,
    add(round) {
      current().rounds.push({ ...round, utc: Math.floor(Date.now() / 1000) });
      try {
        localStorage.setItem(STORE, JSON.stringify(kept));
      } catch {
        onNoStorage();
      }
    },
    text() {
      const { box, log, rounds } = current();
      const lines = rounds.map(({ cells, tenths, utc }, index) => seal(`${index + 1},${cells},${tenths},1,0,${utc}`));
      return [seal(`${format.head},${box},${log}`), format.columns, ...lines, ""].join("\n");
    },
  };
}
