// The rounds played in the shared file. They are kept in the browser, if it allows that, and are saved in the
// format of a box's log (docs/formats.md).
const LOG_STORAGE_KEY = "montybox-plays-1";
const CRC32_POLYNOMIAL = 0xedb88320;
const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
const CHECK_LETTERS = 4;

function randomHex(byteCount) {
  const bytes = crypto.getRandomValues(new Uint8Array(byteCount));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The usual CRC-32 of ASCII text, as in Python's `binascii.crc32`. Browsers have none of their own.
function crc32(text) {
  let crc = 0xffffffff;
  for (const character of text) {
    crc ^= character.charCodeAt(0);
    for (let bit = 0; bit < 8; bit += 1) {
      const isOdd = (crc & 1) === 1;
      crc >>>= 1;
      if (isOdd) crc ^= CRC32_POLYNOMIAL;
    }
  }
  return ~crc >>> 0; // `>>> 0` makes the number unsigned.
}

// A line of a log ends with a check: the lowest digits of its CRC in base 26, as letters, lowest first.
function withCheck(line) {
  let rest = crc32(line);
  let check = "";
  while (check.length < CHECK_LETTERS) {
    check += ALPHABET[rest % ALPHABET.length];
    rest = Math.floor(rest / ALPHABET.length);
  }
  return `${line},${check}`;
}

// `format` has the `head` of a log's first line, its `columns`, and the `letter` that begins a box's id.
export function openLog(format, onNoStorage) {
  const emptyLog = () => ({ box: format.letter + randomHex(8), log: `L${randomHex(4)}`, rounds: [] });
  let kept = emptyLog();
  let isAheadOfStorage = false; // because that could not be written

  // Another tab may have played or cleared the plays since, so the storage is read before every use.
  function upToDate() {
    try {
      const stored = JSON.parse(localStorage.getItem(LOG_STORAGE_KEY));
      if (stored?.rounds && !isAheadOfStorage) kept = stored;
    } catch {
      onNoStorage();
    }
    return kept;
  }

  function store() {
    try {
      localStorage.setItem(LOG_STORAGE_KEY, JSON.stringify(kept));
      isAheadOfStorage = false;
    } catch {
      isAheadOfStorage = true;
      onNoStorage();
    }
  }

  function rounds() {
    return upToDate().rounds;
  }

  function add(round) {
    rounds().push({ ...round, utc: Math.floor(Date.now() / 1000) });
    store();
  }

  // The ids are new too, or the next person's round 1 would be taken for a copy of the last one's.
  function clear() {
    kept = emptyLog();
    store();
  }

  function fileName() {
    const logId = upToDate().log;
    return `montybox-plays-${logId.replace(/^L/, "")}.csv`;
  }

  function fileText() {
    const { box, log } = upToDate();
    const lines = [withCheck(`${format.head},${box},${log}`), format.columns];
    // A browser is never switched on as a box is, so these two columns are always the same.
    const boot = 1;
    const uptime = 0;
    for (const [index, { cells, tenths, utc }] of rounds().entries()) {
      lines.push(withCheck([index + 1, cells, tenths, boot, uptime, utc].join(",")));
    }
    return `${lines.join("\n")}\n`;
  }

  return { rounds, add, clear, fileName, fileText };
}
