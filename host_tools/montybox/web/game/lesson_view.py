"""What every live page says of the lesson, and the messages that its buttons send."""

from montybox.live.register import Register
from montybox.web.server.parts import Json, Parts


def show_lesson(parts: Parts, register: Register) -> None:
    parts.show_template(
        "#lesson",
        "web/game/lesson.html",
        interrupted=register.interrupted.name if register.interrupted else "",
        ended=register.ended.name if register.ended else "",
        has_timed_out=register.has_timed_out,
        trouble=register.recorder.trouble,
    )


def obey_lesson_message(register: Register, message: Json) -> None:
    """Any other message is ignored."""
    match message:
        case {"class": {"label": str(typed_name)}}:
            register.start_or_end(typed_name)
        case {"lesson": "carry on"}:
            register.carry_on()
        case {"lesson": "end interrupted"}:
            register.end_interrupted()
        case {"lesson": "dismiss"}:
            register.forget_ended()
