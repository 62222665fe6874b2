"""Find MicroPython's unix port, or install it."""

from tests.rig.conda import find_program


def find_micropython():
    return find_program("micropython", "1.29.*")


if __name__ == "__main__":
    print(find_micropython())
