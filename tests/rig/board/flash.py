"""A NOR flash in an image file, which can keep a journal of what was done to it."""

BLOCK_BYTES = 4096
ERASE_MS = 50
BLOCK_COUNT, BLOCK_SIZE, ERASE = 4, 5, 6


class Flash:
    def __init__(self, bench, setup):
        self.bench = bench
        self.image = open(setup["image"], "r+b")  # noqa: SIM115
        self.blocks = self.image.seek(0, 2) // BLOCK_BYTES
        self.erased = b"\xff" * BLOCK_BYTES

    def readblocks(self, block, buffer, offset=0):
        self.bench.flash_reads += 1
        if self.bench.is_at_prompt:
            self.bench.stall(self.bench.ms_a_read_at_prompt)
        self.image.seek(block * BLOCK_BYTES + offset)
        self.image.readinto(buffer)

    def writeblocks(self, block, buffer, offset=0):
        self._change(block * BLOCK_BYTES + offset, buffer)

    def ioctl(self, operation, block):
        if operation == ERASE:
            self._change(block * BLOCK_BYTES, self.erased)
            self.bench.erases[block] += 1
            self.bench.stall(ERASE_MS)
        return {BLOCK_COUNT: self.blocks, BLOCK_SIZE: BLOCK_BYTES}.get(operation, 0)

    def _change(self, address, content):
        self.bench.before_flash_write(address, content)
        self.image.seek(address)
        self.image.write(content)
