"""A program in a real pty, with an emulated screen to read."""

import codecs
import os
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

DICEBOX = (sys.executable, "-m", "dicebox_tui")
PATIENCE = 30


class Terminal:
    def __init__(self, *command, controlling=True, **environment):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals")
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.screen, self.output = pyte.Screen(80, 24), b""
        self._stream = pyte.Stream(self.screen)
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command or DICEBOX,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**inherited, "TERM": "xterm-256color", **environment},
            start_new_session=True,
            preexec_fn=lambda: controlling and fcntl.ioctl(0, termios.TIOCSCTTY),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        self.hang_up()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        os.write(self.master, keys)

    def read(self, timeout):
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.output += data
        self._stream.feed(self._decode(data))
        return data

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read(0.02)

    def expect(self, text):
        self.until(lambda: text in self.text)

    def finish(self):
        """Wait for the exit status."""
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    @property
    def restored(self):
        left = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        cursor = self.output.rfind(b"\x1b[?25h") > self.output.rfind(b"\x1b[?25l")
        return left and cursor and termios.tcgetattr(self.slave) == self.modes
