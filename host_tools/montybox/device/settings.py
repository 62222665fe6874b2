"""Read a real or a virtual box's settings, memory and envelope. A newer Montybox's files are refused."""

from collections.abc import Callable

from montybox.archive.box.files import BoxFiles, salvage, too_new
from montybox.device.rewiring import damaged_wiring
from montybox.errors import Notice
from montybox.languages.messages import Message, Text, joined, lazy_gettext
from montybox_fw.formats import envelope, memory, settings, wiring
from montybox_fw.formats.pairs import read_pairs

FOREIGN = lazy_gettext("the file is another project's, which flashing the box saves aside")


# Whether a box's own firmware takes this key and value. A maker may have added a host, a game or a setting.
Accepts = Callable[[str, object], bool]


def nothing_added(_key: str, _value: object) -> bool:
    return False


class _AsTheBoxReadsThem(settings.Settings):
    def __init__(self, text: bytes | None, wired: wiring.Wiring, accepts: Accepts) -> None:
        self._accepts = accepts
        super().__init__(text, wired)

    def _fault_in(self, key: str, value: object) -> str:
        fault = super()._fault_in(key, value)
        return "" if fault and self._accepts(key, value) else fault


class StandInForForeign(settings.Settings):
    """The defaults, for a box whose settings file is another project's."""

    def __init__(self, wired: wiring.Wiring) -> None:
        super().__init__(None, wired)
        self.faults = [FOREIGN.english]


def read_settings(files: BoxFiles, accepts: Accepts = nothing_added) -> settings.Settings:
    """With the wiring."""
    text = salvage(files, settings.FILE)
    wired = wiring.Wiring(salvage(files, wiring.FILE), text)
    if wired.too_new:
        raise too_new(wiring.FILE)
    if text and is_foreign(text):
        return StandInForForeign(wired)
    stored = _AsTheBoxReadsThem(text, wired, accepts)
    if stored.too_new:
        raise too_new(settings.FILE)
    return stored


def read_memory(files: BoxFiles) -> memory.Memory:
    stored = memory.Memory(salvage(files, memory.FILE))
    if stored.too_new:
        raise too_new(memory.FILE)
    return stored


def read_envelope(files: BoxFiles) -> envelope.Envelope:
    stored = envelope.Envelope(salvage(files, envelope.FILE))
    if stored.too_new:
        raise too_new(envelope.FILE)
    return stored


def is_foreign(text: bytes) -> bool:
    """Whether a settings file is another project's: it has keys of its own, and no setting of Montybox's."""
    pairs, _ = read_pairs(text)
    our_keys = settings.defaults()
    has_own_keys = any(key not in (*our_keys, *wiring.KEYS, "version") for key in pairs)
    has_a_setting = any(key in our_keys and not settings.fault_in(key, value) for key, value in pairs.items())
    return has_own_keys and not has_a_setting


def damage_to(stored: settings.Settings) -> Notice | None:
    """What to say of settings that have faults. Damaged wiring comes first, since it stops the box."""
    if stored.wiring.faults:
        return damaged_wiring(stored.wiring)
    if not stored.faults:
        return None
    if isinstance(stored, StandInForForeign):
        return Notice(_defaults_stand_in(FOREIGN), "Run `montybox flash`.")
    cure = lazy_gettext("Changing any setting rewrites them.")
    return Notice(
        joined(_defaults_stand_in("; ".join(stored.faults)), cure),
        "Use `montybox config` or `montybox calibrate`.",
    )


def _defaults_stand_in(faults: Text) -> Message:
    return lazy_gettext("The box's settings are damaged, so defaults stand in: {faults}.", faults=faults)
